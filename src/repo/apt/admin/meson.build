repo_sources += files(
  'administration.cpp',
  'enrolment_editing.cpp',
  'health.cpp',
  'source_editing.cpp',
)
