repo_sources += files(
  'gate.cpp',
  'hook.cpp',
)
