core_verifier_sources += files(
  'encoding.cpp',
  'error.cpp',
  'file_name.cpp',
  'parallel.cpp',
  'percent.cpp',
  'secret.cpp',
  'text.cpp',
  'time.cpp',
)
