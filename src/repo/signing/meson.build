repo_sources += files('describe.cpp', 'examine.cpp', 'tree_cache.cpp', 'use_counter.cpp')
