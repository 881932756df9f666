core_sources += files(
  'hashes.cpp',
  'horst.cpp',
  'horst_key.cpp',
  'seeds.cpp',
  'signing.cpp',
  'sphincs256.cpp',
  'wots.cpp',
  'wots_tree.cpp',
)
