core_sources += files('key_file.cpp', 'public_key.cpp', 'redundancy.cpp', 'secret_key.cpp')
