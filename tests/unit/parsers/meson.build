unit_sources = files('archive_test.cpp', 'list_test.cpp')
unit_needs = [samples]
