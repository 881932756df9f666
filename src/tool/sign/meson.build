tool_verifier_sources += files('verify.cpp')
tool_sources += files('sign.cpp')
