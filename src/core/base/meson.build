core_sources += files(
  'encoding.cpp',
  'error.cpp',
  'parallel.cpp',
  'secret.cpp',
  'text.cpp',
  'time.cpp',
)
