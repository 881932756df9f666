unit_sources = files('catching_up_test.cpp', 'chain_test.cpp', 'decision_test.cpp', 'draft_test.cpp', 'history_test.cpp',
                     'release_rules_test.cpp', 'upload_test.cpp')
