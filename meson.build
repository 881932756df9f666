project('spxsign', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'optimization=2', 'warning_level=3', 'b_pie=true'])

cpp = meson.get_compiler('cpp')
add_project_arguments(
  '-Wconversion', '-Wshadow', '-Wno-sign-conversion', '-Wno-missing-field-initializers',
  '-D_GLIBCXX_ASSERTIONS', '-D_FILE_OFFSET_BITS=64',
  '-DSPXSIGN_RESEARCH=@0@'.format(get_option('research').to_int()),
  language: 'cpp')

static = get_option('static')
threads = dependency('threads')
sodium = dependency('libsodium', version: '>= 1.0.18', static: static)

apt_program_dir = get_option('libexecdir') / 'spxsign'
installed_apt_program = get_option('prefix') / apt_program_dir / 'spxsign-apt'

subdir('src')
subdir('integration')
subdir('man')
subdir('tests')

doc_dir = get_option('datadir') / 'doc/spxsign'
install_subdir('docs', install_dir: doc_dir, strip_directory: true)
install_subdir('contrib', install_dir: doc_dir / 'examples', strip_directory: true)
install_subdir('packaging/example-keyring', install_dir: doc_dir / 'examples')
