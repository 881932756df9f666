tool_sources += files('policy_options.cpp', 'serve.cpp')
