tool_sources += files('key_writing.cpp', 'passphrase.cpp', 'unlock.cpp')
