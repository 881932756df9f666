repo_verifier_sources += files(
  'plain_text.cpp',
  'tidy_document.cpp',
  'tidy_signatures.cpp',
)
repo_sources += files(
  'policy_file.cpp',
  'tidy_keys.cpp',
)
