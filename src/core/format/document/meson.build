core_verifier_sources += files(
  'document.cpp',
  'fields.cpp',
  'identify.cpp',
  'secret_writer.cpp',
)
