repo_sources += files(
  'checksum_list.cpp',
  'control.cpp',
  'control_archive.cpp',
  'deb.cpp',
  'examine.cpp',
  'index.cpp',
  'tar.cpp',
  'tar_header.cpp',
)
