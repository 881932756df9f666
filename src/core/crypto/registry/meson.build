core_sources += files(
  'registry.cpp',
  'selftest.cpp',
  'signing.cpp',
)
