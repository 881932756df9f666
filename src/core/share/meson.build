core_sources += files('checksum.cpp', 'share.cpp', 'sharing.cpp', 'typing.cpp')
