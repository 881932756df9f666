repo_verifier_sources += files(
  'descriptor.cpp',
  'input.cpp',
  'path.cpp',
)
repo_apt_sources += files(
  'lock.cpp',
  'output.cpp',
  'path_changes.cpp',
  'staged_file.cpp',
  'temporary.cpp',
)
repo_sources += files(
  'bulk_output.cpp',
  'place.cpp',
  'scratch_folder.cpp',
)
