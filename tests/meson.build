catch2 = dependency('catch2', required: get_option('tests'))
if not catch2.found()
  subdir_done()
endif

test_root = include_directories('.')
test_env = environment({'SPXSIGN_VECTORS': meson.project_source_root() / '..' / 'shared' / 'vectors'})

subdir('fuzz')
subdir('unit')
subdir('stories')
subdir('structure')
subdir('cpu')
subdir('timing')
subdir('bench')
