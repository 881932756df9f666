core_verifier_sources += files(
  'hashes.cpp',
  'horst.cpp',
  'sphincs256.cpp',
  'wots.cpp',
)
core_sources += files(
  'horst_key.cpp',
  'seeds.cpp',
  'signing.cpp',
  'wots_tree.cpp',
)
