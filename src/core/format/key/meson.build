core_sources += files(
  'authenticate.cpp',
  'exchange.cpp',
  'key_file.cpp',
  'public_key.cpp',
  'redundancy.cpp',
  'secret_key.cpp',
)
