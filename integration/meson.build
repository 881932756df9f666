# What other programs run or read: systemd, mmdebstrap and apt-cacher-ng.
data_dir = get_option('datadir') / 'spxsign'
install_data('countersign', install_dir: apt_program_dir)
install_data('apt-cacher-ng.conf', install_dir: data_dir)
install_subdir('mmdebstrap', install_dir: data_dir)
