repo_apt_sources += files(
  'gate.cpp',
  'hook.cpp',
  'local_package.cpp',
  'offers.cpp',
)
