repo_sources += files(
  'fetched.cpp',
  'fetcher.cpp',
  'release_update.cpp',
  'signature_search.cpp',
  'transport.cpp',
)
