core_sources += files('chain.cpp', 'keyring_file.cpp', 'revocation.cpp', 'scope.cpp', 'version.cpp')
