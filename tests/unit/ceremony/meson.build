unit_sources = files('documents_test.cpp', 'share_test.cpp')
