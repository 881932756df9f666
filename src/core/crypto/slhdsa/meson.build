core_sources += files(
  'fors.cpp',
  'fors_key.cpp',
  'hashes.cpp',
  'instances.cpp',
  'message.cpp',
  'prf.cpp',
  'signing.cpp',
  'slhdsa.cpp',
  'wots.cpp',
  'xmss_tree.cpp',
)
