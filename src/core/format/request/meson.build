core_sources += files(
  'message.cpp',
  'request.cpp',
  'response.cpp',
)
