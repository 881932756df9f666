tool_sources += files(
  'commands.cpp',
  'holder.cpp',
  'key_writing.cpp',
  'passphrase.cpp',
  'raw.cpp',
  'remote.cpp',
  'screen.cpp',
  'shares.cpp',
  'token_key.cpp',
  'unlock.cpp',
)
tool_verifier_sources += files('open.cpp')
