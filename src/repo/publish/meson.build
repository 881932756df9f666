repo_sources += files('contents.cpp', 'openpgp.cpp', 'suite.cpp')
