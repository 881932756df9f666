repo_sources += files(
  'describe.cpp',
  'file_contents.cpp',
  'overwrite.cpp',
  'pending.cpp',
  'tree_cache.cpp',
  'tree_list.cpp',
  'use_counter.cpp',
  'write.cpp',
)
subdir('token')
subdir('pkcs11')
