repo_sources += files(
  'describe.cpp',
  'overwrite.cpp',
  'pending.cpp',
  'tree_cache.cpp',
  'use_counter.cpp',
  'write.cpp',
)
