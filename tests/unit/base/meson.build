unit_sources = files('names_test.cpp', 'text_test.cpp', 'time_test.cpp')
