core_verifier_sources += files(
  'backend.cpp',
  'blake.cpp',
  'sha2.cpp',
  'sponge.cpp',
)
core_sources += files(
  'sha1.cpp',
)
