core_verifier_sources += files(
  'document.cpp',
  'fields.cpp',
  'identify.cpp',
  'plain_text.cpp',
)
core_sources += files(
  'secret_writer.cpp',
)
