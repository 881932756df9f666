unit_sources = files('path_test.cpp')
unit_needs = [repo]
