repo_apt_sources += files(
  'fetched.cpp',
  'fetcher.cpp',
  'outcome_record.cpp',
  'release_update.cpp',
  'signature_search.cpp',
  'transport.cpp',
)
