repo_sources += files()
