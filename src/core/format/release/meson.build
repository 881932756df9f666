core_verifier_sources += files(
  'listing.cpp',
  'names.cpp',
)
core_apt_sources += files(
  'canonical.cpp',
  'release.cpp',
)
core_sources += files(
  'signing.cpp',
)
