tool_sources += files('commands.cpp', 'key_writing.cpp', 'open.cpp', 'passphrase.cpp', 'raw.cpp', 'unlock.cpp')
