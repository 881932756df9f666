tool_sources += files(
  'add.cpp',
  'audit.cpp',
  'commands.cpp',
  'earlier_signatures.cpp',
  'entries.cpp',
  'init.cpp',
  'policy_option.cpp',
  'reissue.cpp',
  'show.cpp',
)
