core_verifier_sources += files(
  'registry.cpp',
)
core_sources += files(
  'bare.cpp',
  'selftest.cpp',
  'signing.cpp',
  'spelled.cpp',
)
