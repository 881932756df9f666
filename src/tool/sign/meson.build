tool_sources += files('sign.cpp', 'verify.cpp')
