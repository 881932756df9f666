core_verifier_sources += files(
  'gravity.cpp',
  'hashes.cpp',
  'pors.cpp',
)
core_sources += files(
  'pors_key.cpp',
  'signing.cpp',
  'subtrees.cpp',
)
