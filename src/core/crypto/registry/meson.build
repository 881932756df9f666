core_verifier_sources += files(
  'registry.cpp',
)
core_sources += files(
  'selftest.cpp',
  'signing.cpp',
  'spelled.cpp',
)
