core_sources += files('checked.cpp', 'registry.cpp', 'scheme.cpp', 'selftest.cpp', 'stack.cpp',
                      'tree/batch.cpp', 'tree/chains.cpp', 'tree/hypertree.cpp', 'tree/merkle.cpp')
