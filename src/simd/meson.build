# One translation unit for each instruction set, with the flags that enable it.
isa_flags = {'portable': []}
aes_flags = {'aes_portable': []}
if host_machine.cpu_family() == 'x86_64'
  avx2_flags = ['-mavx2', '-mbmi', '-mbmi2']
  avx512_flags = avx2_flags + ['-mavx512f', '-mavx512vl', '-mavx512bw', '-mavx512dq']
  isa_flags += {'avx2': avx2_flags, 'avx512': avx512_flags, 'sha_ni': ['-mavx', '-msha']}
  aes_flags += {
    'aes_ni': ['-mavx', '-maes'],
    'vaes256': avx2_flags + ['-maes', '-mvaes'],
    'vaes512': avx512_flags + ['-maes', '-mvaes'],
  }
elif host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
  isa_flags += {'neon': []}
endif
if get_option('research')
  isa_flags += aes_flags
endif

# Unoptimised kernels are some fifty times slower, which no test run or debugging session wants.
# A sanitizer takes minutes to instrument the unrolled rounds, so Valgrind watches their memory accesses instead.
isa_sources = {}
isa_objects = []
foreach isa, flags : isa_flags
  isa_sources += {isa: files('isa' / isa + '.cpp')}
  kernels = static_library('isa-' + isa, isa_sources[isa], cpp_args: flags, include_directories: source_root,
                           override_options: ['optimization=2', 'b_sanitize=none', 'unity=off'])
  isa_objects += kernels.extract_all_objects(recursive: false)
endforeach

verifier_libraries += static_library('simd', 'dispatch.cpp', 'features.cpp', objects: isa_objects,
                                     include_directories: source_root)
simd = declare_dependency(link_with: verifier_libraries[-1], include_directories: source_root)
