core_sources += files(
  'canonical.cpp',
  'listing.cpp',
  'release.cpp',
  'signing.cpp',
)
