tool_verifier_sources += files('describe.cpp', 'trusted.cpp')
tool_sources += files('change.cpp', 'check.cpp', 'scope_options.cpp', 'show.cpp')
