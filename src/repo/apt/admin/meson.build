repo_sources += files(
  'administration.cpp',
  'certificates.cpp',
  'dpkg_setup.cpp',
  'enrolment_editing.cpp',
  'entry_names.cpp',
  'health.cpp',
  'inheritance.cpp',
  'source_editing.cpp',
)
