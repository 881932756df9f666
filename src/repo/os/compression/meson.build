repo_verifier_sources += files(
  'decoder.cpp',
  'formats.cpp',
  'gzip.cpp',
  'xz.cpp',
  'zstd.cpp',
)
repo_apt_sources += files(
  'bzip2.cpp',
  'decompress.cpp',
  'lz4.cpp',
)
repo_sources += files(
  'compress.cpp',
  'reader.cpp',
)
