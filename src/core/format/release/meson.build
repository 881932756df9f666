core_verifier_sources += files(
  'canonical.cpp',
  'listing.cpp',
  'release.cpp',
)
core_sources += files(
  'signing.cpp',
)
