repo_sources += files(
  'descriptor.cpp',
  'input.cpp',
  'lock.cpp',
  'output.cpp',
  'path.cpp',
  'place.cpp',
)
