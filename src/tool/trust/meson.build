tool_sources += files('change.cpp', 'check.cpp', 'describe.cpp', 'scope_options.cpp', 'show.cpp', 'trusted.cpp')
