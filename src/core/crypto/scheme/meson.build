core_sources += files(
  'checked.cpp',
  'scheme.cpp',
  'stack.cpp',
)
