unit_sources = files('chain_test.cpp', 'decision_test.cpp', 'draft_test.cpp', 'history_test.cpp')
