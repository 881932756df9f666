core_verifier_sources += files(
  'listing.cpp',
  'names.cpp',
  'place.cpp',
)
core_apt_sources += files(
  'canonical.cpp',
  'date.cpp',
  'release.cpp',
)
core_sources += files(
  'signing.cpp',
)
