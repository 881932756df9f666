tool_verifier_sources += files('describe.cpp', 'trusted.cpp')
tool_sources += files('change.cpp', 'check.cpp', 'check_sources.cpp', 'scope_options.cpp', 'show.cpp')
