repo_sources += files(
  'config.cpp', 'enrolment.cpp', 'fetcher.cpp', 'hook.cpp', 'lists.cpp', 'message.cpp', 'source_text.cpp',
  'sources.cpp', 'uri.cpp')
