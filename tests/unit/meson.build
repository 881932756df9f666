# One program for each topic. A topic's folder lists its sources and may add what else it needs.
catch_main = static_library('catch-main', 'main.cpp', include_directories: test_root, dependencies: catch2,
                            override_options: ['optimization=0', 'b_sanitize=none', 'unity=off'])

foreach topic : [
  'base',
  'os',
  'trust',
  'formats',
  'proofs',
  'parsers',
  'schemes',
  'faults',
  'params',
  'ceremony',
  'service',
  'apt',
  'log',
]
  unit_sources = []
  unit_needs = [core]
  subdir(topic)
  unit = executable('test-' + topic, unit_sources, include_directories: test_root, link_with: catch_main,
                    dependencies: [catch2] + unit_needs, override_options: ['optimization=0'])
  test(topic, unit, suite: 'unit', env: test_env, timeout: 600)
  if topic == 'schemes'
    test('vectors', unit, args: '[vectors]', suite: 'unit', env: test_env, timeout: 600)
  endif
endforeach
