repo_verifier_sources += files(
  'checksum_list.cpp',
  'control.cpp',
  'control_archive.cpp',
  'deb.cpp',
  'examine.cpp',
  'tar_header.cpp',
)
repo_apt_sources += files(
  'index.cpp',
)
repo_sources += files(
  'tar.cpp',
)
