unit_sources = files('apt_test.cpp', 'archive_test.cpp', 'list_test.cpp', 'token_test.cpp')
unit_needs = [samples]
