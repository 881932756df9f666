repo_sources += files(
  'administration.cpp',
)
