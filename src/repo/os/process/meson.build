repo_sources += files(
  'environment.cpp',
  'process.cpp',
)
