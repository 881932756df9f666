tool_sources += files('commands.cpp', 'fetch.cpp', 'live.cpp', 'options.cpp', 'sign.cpp', 'verify.cpp')
