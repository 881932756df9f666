repo_sources += files(
  'database.cpp',
  'schema.cpp',
  'store.cpp',
  'update.cpp',
)
