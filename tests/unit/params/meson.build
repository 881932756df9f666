unit_sources = files('params_test.cpp')
