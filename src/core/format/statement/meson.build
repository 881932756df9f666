core_sources += files(
  'batch.cpp',
  'block.cpp',
  'digests.cpp',
  'key_signer.cpp',
  'kind.cpp',
  'signature_file.cpp',
  'signer.cpp',
  'statement.cpp',
)
