repo_sources += files('control.cpp', 'deb.cpp', 'decompress.cpp', 'reader.cpp', 'tar.cpp')
