repo_sources += files(
  'administration.cpp',
  'enrolment_editing.cpp',
  'source_editing.cpp',
)
