core_verifier_sources += files(
  'document.cpp',
  'fields.cpp',
  'identify.cpp',
  'plain_text.cpp',
  'secret_writer.cpp',
)
