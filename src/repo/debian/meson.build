repo_sources += files(
  'checksum_list.cpp',
  'control.cpp',
  'deb.cpp',
  'deb822.cpp',
  'examine.cpp',
  'index.cpp',
  'tar.cpp',
)
