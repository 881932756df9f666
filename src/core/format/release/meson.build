core_verifier_sources += files(
  'listing.cpp',
)
core_apt_sources += files(
  'canonical.cpp',
  'date.cpp',
  'place.cpp',
  'release.cpp',
)
core_sources += files(
  'signing.cpp',
)
