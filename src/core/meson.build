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
core = declare_dependency(
  link_with: static_library('core', core_sources, dependencies: core_needs),
  dependencies: core_needs)
