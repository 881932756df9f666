repo_sources += files('control.cpp', 'deb.cpp', 'decompress.cpp', 'library.cpp', 'reader.cpp', 'tar.cpp', 'xz.cpp')
