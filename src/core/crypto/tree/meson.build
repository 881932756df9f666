core_verifier_sources += files(
  'batch.cpp',
  'chains.cpp',
  'merkle.cpp',
)
core_sources += files(
  'forest.cpp',
  'hypertree.cpp',
)
