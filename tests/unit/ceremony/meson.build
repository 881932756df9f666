unit_sources = files('ceremony_test.cpp', 'documents_test.cpp', 'share_test.cpp', 'typing_test.cpp')
unit_needs = [ceremony]
