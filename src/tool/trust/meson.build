tool_sources += files('trusted.cpp')
