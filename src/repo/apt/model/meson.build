repo_apt_sources += files(
  'clock.cpp',
  'config.cpp',
  'lists.cpp',
  'message.cpp',
  'snapshot.cpp',
  'source_text.cpp',
  'sources.cpp',
  'uri.cpp',
)
