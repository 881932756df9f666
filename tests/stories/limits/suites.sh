#!/bin/bash
# Ten times the suites cost at most 11.5 times the system calls to find, however they are named.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs strace
strace -o /dev/null true 2>/dev/null || skip 'strace may not trace here'
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0

for count in 20 200; do
  seq -f "$count/dists/suite%g/main/binary-all" $count | xargs mkdir -p
  for ((i = 1; i <= count; i++)); do echo "Suite: suite$i" >$count/dists/suite$i/Release; done
done

# calls COUNT OPERAND...: none of the suites is signed, so finding them is all the work.
calls() {
  exits 3 strace -f -o trace spxsign --json repo verify "${@:2}"
  json_is length "$1" --slurp
  wc -l <trace
}
grows_linearly() { (($2 * 10 <= $1 * 115)) || fail "$1 calls became $2"; }

few=$(calls 20 20)
many=$(calls 200 200)
grows_linearly "$few" "$many"
few=$(calls 20 20/dists/*)
many=$(calls 200 200/dists/*)
grows_linearly "$few" "$many"
