core_sources = []
foreach topic : [
  'base',
  'document',
  'hash',
  'scheme',
  'key',
  'statement',
  'keyring',
  'trust',
  'sphincs256',
  'slhdsa',
  'params',
  'share',
  'request',
  'release',
]
  subdir(topic)
endforeach

core_needs = [simd, sodium, threads]
declassify = static_library('declassify', 'base/declassify.cpp', dependencies: core_needs,
                            override_options: ['unity=off'])
core = declare_dependency(
  link_with: static_library('core', core_sources, objects: declassify.extract_all_objects(recursive: false),
                            dependencies: core_needs),
  dependencies: core_needs)
