repo_sources += files(
  'decompress.cpp',
  'library.cpp',
  'reader.cpp',
  'xz.cpp',
)
