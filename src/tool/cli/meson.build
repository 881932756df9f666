tool_verifier_sources += files(
  'console.cpp',
  'help.cpp',
  'invocation.cpp',
  'program.cpp',
  'progress.cpp',
  'run.cpp',
)
tool_apt_sources += files(
  'waiting.cpp',
)
tool_sources += files(
  'dispatch.cpp',
  'groups.cpp',
  'invocation_extras.cpp',
  'terminal.cpp',
)
wrapper_sources = files('json.cpp', 'parse.cpp')
