core_verifier_sources = []
core_apt_sources = []
core_sources = []
foreach topic : [
  'base',
  'crypto/gravity',
  'crypto/hash',
  'crypto/params',
  'crypto/registry',
  'crypto/scheme',
  'crypto/slhdsa',
  'crypto/sphincs256',
  'crypto/tree',
  'format/deb822',
  'format/document',
  'format/key',
  'format/keyring',
  'format/log',
  'format/release',
  'format/request',
  'format/share',
  'format/statement',
  'trust',
]
  subdir(topic)
endforeach

core_needs = [simd, sodium, threads]
declassify = static_library('declassify', 'base/declassify.cpp', dependencies: core_needs,
                            override_options: ['unity=off'])
verifier_libraries += static_library('core-verifier', core_verifier_sources, dependencies: core_needs)
core_verifier = declare_dependency(link_with: verifier_libraries[-1], dependencies: core_needs)
core_apt = declare_dependency(
  link_with: static_library('core-apt', core_apt_sources, dependencies: core_verifier,
                            objects: declassify.extract_all_objects(recursive: false)),
  dependencies: core_verifier)
core = declare_dependency(
  link_with: static_library('core', core_sources, dependencies: core_apt),
  dependencies: core_apt)
