core_verifier_sources += files(
  'stanza.cpp',
)
