#!/bin/bash
# Usage: no_shared_symbols.sh LIBRARY...
# The linker keeps one copy of a weak function for the whole program, and may pick the one that was compiled
# with AVX2. So an instruction set's object exports its table of kernels and nothing else, and has no code that
# runs at start-up.
set -euo pipefail

status=0
for library in "${@:?name the libraries}"; do
  exported=$(nm --extern-only --defined-only --demangle "$library" | grep -E '^[0-9a-f]+ ' | grep -v DW.ref)
  if [[ ! $exported =~ ^[0-9a-f]+\ [DR]\ spxsign::simd::[a-z0-9_]+$ ]]; then
    printf '%s exports more than one table:\n%s\n' "$library" "$exported"
    status=1
  fi
  if [[ $(objdump --section-headers "$library") == *.init_array* ]]; then
    echo "$library runs code at start-up"
    status=1
  fi
done
exit $status
