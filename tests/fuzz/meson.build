# Unoptimised code compiles sooner, but a fuzzer has better uses for its time.
fuzzing = '-fsanitize=fuzzer-no-link' in get_option('cpp_args')
harness_options = fuzzing ? [] : ['optimization=0']

samples = declare_dependency(
  link_with: static_library('samples', 'samples.cpp', 'sample_log.cpp', include_directories: test_root,
                            dependencies: repo, override_options: harness_options),
  include_directories: test_root, dependencies: repo)

fuzz_targets = static_library('fuzz-targets', 'format_targets.cpp', 'foreign_targets.cpp', 'local_targets.cpp',
                              'log_targets.cpp', 'tile_targets.cpp', 'serve_targets.cpp',
                              dependencies: samples, override_options: harness_options)

test('replay', executable('fuzz-replay', 'replay.cpp', link_with: fuzz_targets, dependencies: samples,
                          override_options: ['optimization=0']),
     args: meson.current_source_dir() / 'corpus', suite: 'fuzz', timeout: 600)

# Needs clang. scripts/fuzz sets up the build that it belongs in.
executable('fuzzer', 'fuzzer.cpp', link_with: fuzz_targets, dependencies: samples, link_args: '-fsanitize=fuzzer',
           build_by_default: false)

executable('sign-statement', 'sign_statement.cpp', dependencies: repo, override_options: ['optimization=0'])
