# These go into spxsign-pkcs11 alone. A static program cannot load a module.
p11_kit = dependency('p11-kit-1', version: '>= 0.24', required: get_option('pkcs11').disable_auto_if(static))
pkcs11_sources = token_protocol + files(
  'cryptoki.cpp',
  'keys.cpp',
  'modules.cpp',
  'service.cpp',
  'session.cpp',
  'uri.cpp',
)
