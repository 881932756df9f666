unit_sources = files('apt_test.cpp', 'archive_test.cpp', 'list_test.cpp')
unit_needs = [samples]
