core_sources += files(
  'checksum.cpp',
  'journal.cpp',
  'share.cpp',
  'share_file.cpp',
  'sharing.cpp',
  'transcript.cpp',
  'typing.cpp',
)
