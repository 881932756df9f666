core_sources += files(
  'chain.cpp',
  'changes.cpp',
  'draft.cpp',
  'keyring_file.cpp',
  'revocation.cpp',
  'scope.cpp',
  'version.cpp',
)
