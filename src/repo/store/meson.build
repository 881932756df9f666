repo_verifier_sources += files(
  'database.cpp',
  'schema.cpp',
  'store.cpp',
  'trust_source.cpp',
)
repo_apt_sources += files(
  'changes.cpp',
  'database_copy.cpp',
  'tables.cpp',
  'update.cpp',
)
