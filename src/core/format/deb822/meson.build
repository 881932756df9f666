core_sources += files('stanza.cpp')
