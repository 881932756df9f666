# Each layer may use only the ones before it.
source_root = include_directories('.')
subdir('simd')
subdir('core')
subdir('repo')
subdir('tool')
