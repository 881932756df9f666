tool_sources += files('commands.cpp', 'key_writing.cpp', 'passphrase.cpp', 'raw.cpp', 'unlock.cpp')
tool_verifier_sources += files('open.cpp')
