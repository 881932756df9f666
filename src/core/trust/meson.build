core_sources += files(
  'decision.cpp',
  'entry.cpp',
  'identity.cpp',
)
