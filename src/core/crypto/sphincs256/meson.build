core_sources += files(
  'hashes.cpp',
  'horst.cpp',
  'sphincs256.cpp',
  'wots.cpp',
)
