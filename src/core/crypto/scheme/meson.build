core_verifier_sources += files(
  'scheme.cpp',
)
core_sources += files(
  'engine.cpp',
  'signing.cpp',
  'stack.cpp',
)
