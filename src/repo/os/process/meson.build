repo_sources += files(
  'process.cpp',
)
