core_verifier_sources += files(
  'chain.cpp',
  'keyring_file.cpp',
  'revocation.cpp',
  'scope.cpp',
  'version.cpp',
)
core_sources += files(
  'catching_up.cpp',
  'certificates.cpp',
  'changes.cpp',
  'draft.cpp',
  'log_changes.cpp',
  'revoking.cpp',
)
core_apt_sources += files(
  'following.cpp',
  'writing.cpp',
)
