tool_sources += files('bench.cpp', 'commands.cpp', 'selftest.cpp')
