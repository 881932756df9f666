core_verifier_sources += files(
  'batch.cpp',
  'block.cpp',
  'digests.cpp',
  'kind.cpp',
  'signature_file.cpp',
  'signer.cpp',
  'statement.cpp',
)
core_sources += files(
  'key_signer.cpp',
)
