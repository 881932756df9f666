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
core_apt_sources += files(
  'secret_use.cpp',
)
