# What other programs run or read: systemd, mmdebstrap and apt-cacher-ng.
data_dir = get_option('datadir') / 'spxsign'
install_data('countersign', install_dir: apt_program_dir)
install_data('apt-cacher-ng.conf', install_dir: data_dir)
unit_dir = 'lib/systemd/system'
install_data('spxsign-serve.socket', install_dir: unit_dir)
configure_file(input: 'spxsign-serve.service.in', output: 'spxsign-serve.service', install_dir: unit_dir,
               configuration: {'bindir': get_option('prefix') / get_option('bindir')})
install_subdir('mmdebstrap', install_dir: data_dir)
