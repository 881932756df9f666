core_sources += files(
  'canonical.cpp',
  'paragraph.cpp',
  'release.cpp',
  'signing.cpp',
)
