unit_sources = files(
  'document_test.cpp',
  'key_test.cpp',
  'offline_test.cpp',
  'release_test.cpp',
  'room_test.cpp',
  'signature_test.cpp',
  'tamper_test.cpp',
  'tidy_test.cpp',
  'value_test.cpp',
)
unit_needs = [samples]
