repo_sources += files('contents.cpp', 'openpgp.cpp', 'publication.cpp', 'suite.cpp', 'verification.cpp')
