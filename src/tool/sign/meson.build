tool_verifier_sources += files('verify.cpp')
tool_sources += files('revoked.cpp', 'sign.cpp')
