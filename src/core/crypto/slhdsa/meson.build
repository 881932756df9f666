core_verifier_sources += files(
  'fors.cpp',
  'hashes.cpp',
  'instances.cpp',
  'message.cpp',
  'slhdsa.cpp',
  'wots.cpp',
)
core_sources += files(
  'fors_key.cpp',
  'prf.cpp',
  'signing.cpp',
  'spelled.cpp',
  'xmss_tree.cpp',
)
