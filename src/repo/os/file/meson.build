repo_verifier_sources += files(
  'descriptor.cpp',
  'input.cpp',
  'lock.cpp',
  'output.cpp',
  'path.cpp',
  'staged_file.cpp',
)
repo_sources += files(
  'bulk_output.cpp',
  'place.cpp',
)
