repo_verifier_sources += files(
  'descriptor.cpp',
  'input.cpp',
  'path.cpp',
)
repo_apt_sources += files(
  'folder.cpp',
  'lock.cpp',
  'output.cpp',
  'staged_file.cpp',
  'temporary.cpp',
)
repo_sources += files(
  'bulk_output.cpp',
  'place.cpp',
  'scratch_folder.cpp',
)
