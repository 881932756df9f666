tool_sources += files(
  'commands.cpp',
  'key_writing.cpp',
  'passphrase.cpp',
  'raw.cpp',
  'screen.cpp',
  'shares.cpp',
  'unlock.cpp',
)
tool_verifier_sources += files('open.cpp')
