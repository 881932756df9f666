unit_sources = files('share_test.cpp')
