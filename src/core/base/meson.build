core_sources += files('declassify.cpp', 'encoding.cpp', 'error.cpp', 'parallel.cpp', 'secret.cpp', 'text.cpp', 'time.cpp')
