core_verifier_sources += files(
  'scheme.cpp',
)
core_sources += files(
  'signing.cpp',
  'stack.cpp',
)
