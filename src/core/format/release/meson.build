core_verifier_sources += files(
  'listing.cpp',
)
core_apt_sources += files(
  'canonical.cpp',
  'date.cpp',
  'listed_files.cpp',
  'place.cpp',
  'release.cpp',
)
core_sources += files(
  'signing.cpp',
)
