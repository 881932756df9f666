core_verifier_sources += files(
  'batch.cpp',
  'block.cpp',
  'digests.cpp',
  'evidence.cpp',
  'kind.cpp',
  'signature_file.cpp',
  'statement.cpp',
)
core_sources += files(
  'batch_tree.cpp',
  'key_signer.cpp',
  'signer.cpp',
)
core_apt_sources += files(
  'signature_writing.cpp',
)
