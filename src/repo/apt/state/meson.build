repo_sources += files(
  'authority.cpp',
  'enrolment.cpp',
  'integration.cpp',
  'ledger.cpp',
  'renewal.cpp',
  'survey.cpp',
)
