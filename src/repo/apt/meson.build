repo_sources += files(
  'administration.cpp', 'authority.cpp', 'config.cpp', 'enrolment.cpp', 'fetcher.cpp', 'gate.cpp', 'hook.cpp',
  'integration.cpp', 'ledger.cpp', 'lists.cpp', 'message.cpp', 'release_update.cpp', 'renewal.cpp', 'source_text.cpp',
  'sources.cpp', 'survey.cpp', 'transport.cpp', 'uri.cpp')
