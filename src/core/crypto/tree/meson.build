core_sources += files(
  'batch.cpp',
  'chains.cpp',
  'forest.cpp',
  'hypertree.cpp',
  'merkle.cpp',
)
