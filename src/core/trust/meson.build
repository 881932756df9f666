core_sources += files(
  'decision.cpp',
  'entry.cpp',
  'identity.cpp',
  'news.cpp',
  'permission.cpp',
  'release_rules.cpp',
  'subject.cpp',
)
