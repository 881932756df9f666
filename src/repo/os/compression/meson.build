repo_sources += files(
  'bzip2.cpp',
  'compress.cpp',
  'decoder.cpp',
  'decompress.cpp',
  'formats.cpp',
  'gzip.cpp',
  'lz4.cpp',
  'reader.cpp',
  'xz.cpp',
  'zstd.cpp',
)
