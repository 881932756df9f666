repo_apt_sources += files(
  'authority.cpp',
  'certificate_file.cpp',
  'enrolment.cpp',
  'enrolments.cpp',
  'history.cpp',
  'integration.cpp',
  'ledger.cpp',
  'outcomes.cpp',
  'shipped.cpp',
  'survey.cpp',
)
configure_file(output: 'installed.hpp', configuration: {'SPXSIGN_APT_PROGRAM': '"@0@"'.format(installed_apt_program)})
