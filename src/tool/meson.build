tool_verifier_sources = []
tool_apt_sources = []
tool_sources = files('main/spxsign.cpp')
version_flag = '-DSPXSIGN_VERSION="@0@"'.format(meson.project_version())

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
  'serve',
  'log',
  'params',
  'measure',
  'complete',
]
  subdir(topic)
endforeach

# CLI11 and nlohmann-json are slow to compile and gain little from optimisation, so their two users stay apart.
wrappers = static_library('wrappers', wrapper_sources,
  dependencies: [core_verifier, dependency('CLI11'), dependency('nlohmann_json')],
  override_options: [get_option('optimization') == '0' ? 'optimization=0' : 'optimization=1', 'unity=off'])

# Start-up is most of a small verification, and pays for each page that the loader relocates.
link_flags = cpp.get_supported_link_arguments('-Wl,--gc-sections')
# Packed relocations need glibc 2.36, which dpkg-shlibdeps does not notice, so a build for a package does without.
# Debian 12's mold takes the flag, and makes a program that glibc refuses to load.
if get_option('static_runtime') and cpp.get_linker_id() != 'ld.mold'
  link_flags += cpp.get_supported_link_arguments('-Wl,-z,pack-relative-relocs')
endif
# Sanitizers intercept the shared runtime.
static_runtime = get_option('static_runtime') and get_option('b_sanitize') == 'none'
static_flags = link_flags + ['-static-pie']
if static
  link_flags = static_flags
elif static_runtime
  link_flags += ['-static-libstdc++', '-static-libgcc']
endif

tool_verifier = static_library('tool-verifier', tool_verifier_sources, cpp_args: version_flag,
                               dependencies: repo_verifier)
tool_apt = static_library('tool-apt', tool_apt_sources, dependencies: repo_apt)

# Loading shared libraries would take a third of spxsignv's time, so it is wholly static where their archives exist.
archives = ['-lsodium', '-llzma', '-lzstd', '-lsqlite3', '-lz', '-pthread']
if static_runtime and cpp.links('int main() {}', args: ['-fPIE'] + static_flags + archives, name: 'a static spxsignv')
  verifier_objects = []
  foreach library : verifier_libraries + [tool_verifier, wrappers]
    verifier_objects += library.extract_all_objects(recursive: true)
  endforeach
  # The linker warns that SQLite mentions dlopen, which is for extensions that we never load.
  verifier_linking = {'objects': verifier_objects, 'link_args': static_flags + archives,
                      'include_directories': source_root, 'override_options': ['werror=false']}
else
  verifier_linking = {'link_with': [tool_verifier, wrappers], 'link_args': link_flags, 'dependencies': repo_verifier}
endif
spxsignv = executable('spxsignv', 'main/spxsignv.cpp', kwargs: verifier_linking, install: true)

spxsign_apt = executable('spxsign-apt', 'main/spxsign_apt.cpp',
  link_with: [tool_apt, tool_verifier, wrappers],
  link_args: link_flags,
  dependencies: repo_apt,
  install: true,
  install_dir: apt_program_dir)

other_programs = [spxsignv, spxsign_apt]
if p11_kit.found()
  other_programs += executable('spxsign-pkcs11', 'main/spxsign_pkcs11.cpp', pkcs11_sources,
    link_with: [tool_verifier, wrappers],
    link_args: link_flags,
    dependencies: [repo_apt, p11_kit],
    install: true,
    install_dir: apt_program_dir)
endif

# spxsign and the stories look for the other programs beside it, so building it builds them.
spxsign = executable('spxsign', tool_sources,
  link_with: [tool_apt, tool_verifier, wrappers],
  link_args: link_flags,
  link_depends: other_programs,
  dependencies: ceremony,
  install: true)
