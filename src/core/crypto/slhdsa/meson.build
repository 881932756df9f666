core_sources += files(
  'fors.cpp',
  'hashes.cpp',
  'instances.cpp',
  'message.cpp',
  'slhdsa.cpp',
  'wots.cpp',
)
