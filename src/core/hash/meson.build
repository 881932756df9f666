core_sources += files('backend.cpp', 'sha2.cpp')
