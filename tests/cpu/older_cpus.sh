#!/bin/bash
# The program runs on x86-64 CPUs that lack this machine's instructions, and computes the same there.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../stories/lib.sh"

[[ $(uname -m) == x86_64 ]] || skip 'this is no x86-64 machine'
needs qemu-x86_64 jq

# on CPU STATUS ARGUMENT...
on() { exits "$2" qemu-x86_64 -cpu "$1" "$SPXSIGN" "${@:3}"; }

# same_there CPU ALGORITHM
same_there() {
  rm -f secret public here there
  succeeds raw keygen -a "$2" --secret secret --public public
  succeeds raw sign -a "$2" --secret secret --deterministic -o here message
  on "$1" 0 raw sign -a "$2" --secret secret --deterministic -o there message
  same here there
  on "$1" 0 raw verify -a "$2" --public public -s here message
}

# backends_of CPU NAMES
backends_of() {
  on "$1" 0 bench --json --milliseconds 0 -a SPHINCS+-SHA2-n16-h4-d2-a4-k4-w4
  json_is 'map(.backend) | join(" ")' "$2" --slurp
}

echo 'a message' >message

# The first x86-64, with nothing beyond SSE2.
backends_of Opteron_G1 portable
SPXSIGN_BACKEND=avx2 on Opteron_G1 2 selftest
stderr_has 'choose one of: portable'
for algorithm in SPHINCS-256 SPHINCS+-SHA2-192f-q10 SPHINCS+-SHAKE-128f-q10; do
  same_there Opteron_G1 $algorithm
done

# AVX but no AVX2; AVX2 that the operating system has not enabled; AVX2 without the SHA extensions.
backends_of SandyBridge portable
backends_of Haswell,-xsave portable
backends_of Haswell 'avx2 portable'
same_there Haswell SPHINCS-256
same_there Haswell SPHINCS+-SHA2-128f-q10
