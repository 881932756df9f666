core_sources += files(
  'request.cpp',
  'response.cpp',
)
