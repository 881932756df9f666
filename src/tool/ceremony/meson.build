tool_sources += files('check.cpp', 'commands.cpp', 'operator.cpp', 'plan.cpp')
