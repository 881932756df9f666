unit_sources = files('signing_test.cpp')
