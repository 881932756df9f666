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
  'revoking.cpp',
)
