core_verifier_sources += files(
  'public_key.cpp',
)
core_sources += files(
  'authenticate.cpp',
  'exchange.cpp',
  'key_file.cpp',
  'redundancy.cpp',
  'secret_key.cpp',
)
