repo_sources += files('checksum_list.cpp', 'describe.cpp', 'examine.cpp', 'tree_cache.cpp', 'use_counter.cpp', 'write.cpp')
