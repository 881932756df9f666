repo_verifier_sources += files(
  'decoder.cpp',
  'gzip.cpp',
  'xz.cpp',
  'zstd.cpp',
)
repo_apt_sources += files(
  'bzip2.cpp',
  'decompress.cpp',
  'formats.cpp',
  'lz4.cpp',
)
repo_sources += files(
  'compress.cpp',
  'reader.cpp',
)
