repo_sources += files(
  'download_folder.cpp',
  'live_suite.cpp',
  'mirror_completion.cpp',
)
