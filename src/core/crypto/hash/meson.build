core_verifier_sources += files(
  'backend.cpp',
  'sponge.cpp',
)
core_sources += files(
  'blake.cpp',
  'sha2.cpp',
)
