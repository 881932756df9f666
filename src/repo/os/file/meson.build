repo_sources += files(
  'bulk_output.cpp',
  'descriptor.cpp',
  'input.cpp',
  'lock.cpp',
  'output.cpp',
  'path.cpp',
  'place.cpp',
  'staged_file.cpp',
)
