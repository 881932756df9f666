repo_apt_sources += files(
  'suite.cpp',
)
repo_sources += files(
  'contents.cpp',
  'neighbours.cpp',
  'openpgp.cpp',
  'openpgp_armor.cpp',
  'openpgp_verifiers.cpp',
  'proposal.cpp',
  'publication.cpp',
  'release_checks.cpp',
  'signature_folder.cpp',
  'signer_checks.cpp',
  'suite_finder.cpp',
  'verification.cpp',
)
