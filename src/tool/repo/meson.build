tool_sources += files('commands.cpp', 'options.cpp', 'sign.cpp', 'verify.cpp')
