repo_sources += files(
  'fetcher.cpp',
  'release_update.cpp',
  'transport.cpp',
)
