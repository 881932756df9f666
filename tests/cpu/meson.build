# Without optimisation nothing is inlined away, so every function that could be shared shows.
unoptimised_kernels = []
foreach isa, flags : isa_flags
  unoptimised_kernels += static_library('unoptimised-' + isa, isa_sources[isa], cpp_args: flags,
    include_directories: source_root, build_by_default: false,
    override_options: ['optimization=0', 'b_sanitize=none', 'b_coverage=false', 'b_lto=false', 'unity=off'])
endforeach

if get_option('b_sanitize') == 'none'
  test('no-shared-symbols', bash, args: [files('no_shared_symbols.sh'), unoptimised_kernels], suite: 'cpu')
  test('older-cpus', bash, args: files('older_cpus.sh'), suite: 'cpu', timeout: 600,
       env: {'SPXSIGN': spxsign.full_path()}, depends: spxsign)
endif
