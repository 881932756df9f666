unit_sources = files('text_test.cpp', 'time_test.cpp')
