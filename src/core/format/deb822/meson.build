core_verifier_sources += files(
  'clearsign.cpp',
  'stanza.cpp',
)
