repo_sources += files('deb822.cpp', 'index.cpp')
