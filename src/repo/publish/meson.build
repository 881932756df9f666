repo_sources += files(
  'contents.cpp',
  'openpgp.cpp',
  'openpgp_armor.cpp',
  'publication.cpp',
  'suite.cpp',
  'verification.cpp',
)
