repo_apt_sources += files(
  'suite.cpp',
)
repo_sources += files(
  'contents.cpp',
  'openpgp.cpp',
  'openpgp_armor.cpp',
  'publication.cpp',
  'verification.cpp',
)
