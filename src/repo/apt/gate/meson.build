repo_apt_sources += files(
  'dpkg_check.cpp',
  'gate.cpp',
  'hook.cpp',
  'local_package.cpp',
  'offers.cpp',
)
