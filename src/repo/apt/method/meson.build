repo_apt_sources += files(
  'copies.cpp',
  'fetched.cpp',
  'fetcher.cpp',
  'outcome_record.cpp',
  'release_update.cpp',
  'signature_search.cpp',
  'transport.cpp',
)
