tool_sources = files('main.cpp')
tool_needs = [repo, dependency('libqrencode', static: static)]
foreach topic : [
  'cli',
  'key',
  'sign',
  'inspect',
  'trust',
  'keyring',
  'repo',
  'apt',
  'ceremony',
  'request',
  'params',
  'measure',
  'complete',
]
  subdir(topic)
endforeach

# CLI11 is slow to compile and gains nothing from optimisation, so it stays in a library of its own.
option_parser = static_library('options', option_parser_source,
  dependencies: [core, dependency('CLI11')],
  override_options: ['optimization=1', 'unity=off'])

spxsign = executable('spxsign', tool_sources,
  cpp_args: '-DSPXSIGN_VERSION="@0@"'.format(meson.project_version()),
  link_with: option_parser,
  link_args: static ? ['-static-pie'] : [],
  dependencies: tool_needs,
  install: true)
