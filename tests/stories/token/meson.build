stories = ['age', 'faults', 'kryoptic', 'mock', 'serve', 'tpm']
if p11_kit.found()
  story_needs += [
    shared_module('mock', 'mock.cpp', name_prefix: '', include_directories: source_root,
                  dependencies: p11_kit.partial_dependency(compile_args: true), override_options: ['optimization=0']),
    executable('mock-signer', 'mock_signer.cpp', dependencies: core, override_options: ['optimization=0']),
  ]
endif
