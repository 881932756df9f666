tool_sources += files('commands.cpp')
