unit_sources = files('release_test.cpp')
