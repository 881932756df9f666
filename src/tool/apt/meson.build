tool_apt_sources += files('gate.cpp', 'method.cpp')
tool_sources += files(
  'commands.cpp',
  'enable.cpp',
  'history.cpp',
  'metrics.cpp',
  'policy.cpp',
  'source_details.cpp',
  'status.cpp',
)

# With the prefix /usr these are where apt looks, so a vendor's enrolment works with no command run. With any
# other, `spxsign apt enable` tells apt where the program is.
foreach scheme : ['http', 'https', 'file', 'copy', 'tor+http', 'tor+https', 's3']
  install_symlink('spx+' + scheme, install_dir: 'lib/apt/methods', pointing_to: installed_apt_program)
endforeach
configure_file(input: '50spxsign.in', output: '50spxsign', configuration: {'program': installed_apt_program},
               install_dir: get_option('sysconfdir') / 'apt/apt.conf.d')
