tool_verifier_sources += files('signers.cpp', 'trusted.cpp')
tool_sources += files('change.cpp', 'check.cpp', 'check_sources.cpp', 'describe.cpp', 'scope_options.cpp', 'show.cpp')
