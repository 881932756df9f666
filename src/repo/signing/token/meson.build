token_protocol = files('protocol.cpp')
repo_sources += token_protocol + files(
  'token.cpp',
  'token_signer.cpp',
)
configure_file(output: 'installed.hpp', configuration: {
  'SPXSIGN_PKCS11_PROGRAM': '"@0@"'.format(get_option('prefix') / apt_program_dir / 'spxsign-pkcs11')})
