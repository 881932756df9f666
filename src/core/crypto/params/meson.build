core_sources += files(
  'cost.cpp',
  'search.cpp',
  'security.cpp',
)
