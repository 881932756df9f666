# Valgrind cannot run beside a sanitizer.
valgrind = find_program('valgrind', required: false)
if valgrind.found() and cpp.has_header('valgrind/memcheck.h') and get_option('b_sanitize') == 'none'
  timing = executable('test-timing', 'timing_test.cpp', include_directories: test_root, link_with: catch_main,
                      dependencies: [catch2, core], override_options: ['optimization=0'])
  test('timing', valgrind, args: ['--quiet', '--error-limit=no', timing], suite: 'timing', timeout: 600)
elif get_option('b_sanitize') == 'none'
  test('timing', bash, args: ['-c', 'echo skipped: valgrind is not installed; exit 77'], suite: 'timing')
endif
