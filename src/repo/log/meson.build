repo_sources += files(
  'append.cpp',
  'audit_state.cpp',
  'curl.cpp',
  'growth.cpp',
  'log_folder.cpp',
  'private_files.cpp',
  'reissue.cpp',
  'source.cpp',
  'tile_tree.cpp',
  'tiles.cpp',
  'witnesses.cpp',
)
