repo_sources += files('deb.cpp', 'decompress.cpp', 'reader.cpp', 'tar.cpp')
