tool_sources += files('check.cpp', 'commands.cpp', 'describe.cpp', 'scope_options.cpp', 'trusted.cpp')
