# Only one file reads JSON, since the parser is slow to compile.
vector_reader = static_library('vector-reader', 'vectors.cpp', 'vector_cases.cpp', include_directories: test_root,
                               dependencies: [catch2, core, dependency('nlohmann_json')],
                               override_options: ['optimization=0', 'unity=off'])

unit_sources = files('gravity_test.cpp', 'hash_test.cpp', 'kept_trees_test.cpp', 'kernel_test.cpp',
                     'scheme_test.cpp', 'sphincs256_test.cpp', 'stack_test.cpp', 'vector_test.cpp')
unit_needs += declare_dependency(link_with: vector_reader)

# The signing cases that the default run leaves out. They take hours: meson test --suite slow
slow_vectors = executable('test-slow-vectors', 'slow_test.cpp', include_directories: test_root,
                          link_with: [catch_main, vector_reader], dependencies: [catch2, core],
                          override_options: ['optimization=0'])
test('slow-vectors', slow_vectors, suite: 'slow', env: test_env, timeout: 0)
add_test_setup('default', exclude_suites: 'slow', is_default: true)
