core_sources += files('plain_text.cpp')
