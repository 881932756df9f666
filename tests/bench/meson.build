# meson test --benchmark --verbose. To compare with a peer: --test-args '--peer FILE.so'
benchmark('schemes', find_program('schemes.py'), args: [spxsign, 'SPHINCS-256'], timeout: 0)
executable('bench-kept-trees', 'kept_trees.cpp', dependencies: core, build_by_default: false)
