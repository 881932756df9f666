repo_sources += files(
  'database.cpp',
  'schema.cpp',
  'store.cpp',
  'trust_source.cpp',
  'update.cpp',
)
