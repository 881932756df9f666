core_sources += files(
  'scheme.cpp',
  'signing.cpp',
  'stack.cpp',
)
