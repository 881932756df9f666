repo_verifier_sources = []
repo_apt_sources = []
repo_sources = []
foreach topic : [
  'apt/admin',
  'apt/gate',
  'apt/live',
  'apt/method',
  'apt/model',
  'apt/state',
  'debian',
  'log',
  'os/compression',
  'os/file',
  'os/process',
  'publish',
  'signing',
  'signing/service',
  'store',
  'text',
]
  subdir(topic)
endforeach

repo_needs = [
  core_verifier,
  dependency('liblzma', static: static),
  dependency('libzstd', version: '>= 1.4', static: static),
  dependency('sqlite3', version: '>= 3.36', static: static),
  dependency('zlib', static: static),
]
verifier_libraries += static_library('repo-verifier', repo_verifier_sources, dependencies: repo_needs)
repo_verifier = declare_dependency(link_with: verifier_libraries[-1], dependencies: repo_needs)

repo_needs = [
  core_apt,
  repo_verifier,
  cpp.find_library('bz2', has_headers: 'bzlib.h', static: static),
  dependency('liblz4', static: static),
]
repo_apt = declare_dependency(
  link_with: static_library('repo-apt', repo_apt_sources, dependencies: repo_needs),
  dependencies: repo_needs)

repo_needs = [core, repo_apt, dependency('libarchive', version: '>= 3.4', static: static)]
if static
  # Choosing a format by its code links all of libarchive's readers. Its pkg-config file names libxml2 for one of them, but
  # not what libxml2 needs in turn.
  repo_needs += dependency('libxml-2.0', static: true, required: false)
endif
repo = declare_dependency(
  link_with: static_library('repo', repo_sources, dependencies: repo_needs),
  dependencies: repo_needs)

subdir('signing/ceremony')
