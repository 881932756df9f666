core_sources += files('scheme.cpp')
