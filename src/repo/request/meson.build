repo_sources += files('pending.cpp')
