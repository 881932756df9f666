unit_sources = files('append_test.cpp', 'tiles_test.cpp')
unit_needs = [samples]
