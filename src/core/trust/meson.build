core_verifier_sources += files(
  'decision.cpp',
  'entry.cpp',
  'identity.cpp',
  'permission.cpp',
  'subject.cpp',
  'upload.cpp',
)
core_apt_sources += files(
  'news.cpp',
  'release_rules.cpp',
)
