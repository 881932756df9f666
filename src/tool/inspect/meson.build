tool_sources += files('inspect.cpp')
