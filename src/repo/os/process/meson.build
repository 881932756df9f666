repo_verifier_sources += files(
  'environment.cpp',
)
repo_apt_sources += files(
  'process.cpp',
  'unprivileged.cpp',
  'user.cpp',
)
repo_sources += files(
  'shell_command.cpp',
)
