core_sources += files(
  'catching_up.cpp',
  'chain.cpp',
  'changes.cpp',
  'draft.cpp',
  'keyring_file.cpp',
  'revocation.cpp',
  'scope.cpp',
  'version.cpp',
)
