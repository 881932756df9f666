core_sources += files(
  'batch.cpp',
  'chains.cpp',
  'hypertree.cpp',
  'merkle.cpp',
)
