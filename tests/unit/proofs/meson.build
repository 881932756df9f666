unit_sources = files(
  'decision_test.cpp',
  'note_test.cpp',
  'policy_test.cpp',
  'tree_test.cpp',
)
unit_needs = [samples]
