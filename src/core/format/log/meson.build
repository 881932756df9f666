core_verifier_sources += files(
  'inclusion.cpp',
  'note.cpp',
  'policy.cpp',
  'proof.cpp',
)
core_sources += files(
  'tree.cpp',
  'writing.cpp',
)
core_apt_sources += files(
  'text.cpp',
)
