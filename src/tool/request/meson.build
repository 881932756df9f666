tool_sources += files('apply.cpp', 'commands.cpp', 'create.cpp', 'sign.cpp')
