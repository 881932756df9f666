tool_verifier_sources += files('verify.cpp')
tool_sources += files(
  'logging.cpp',
  'revoked.cpp',
  'sign.cpp',
)
