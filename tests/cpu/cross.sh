#!/bin/bash
# Usage: cross.sh TRIPLET [CATCH_ARGUMENT...]
# Builds the tests of the schemes for another architecture and runs them under qemu-user:
#
#   cross.sh aarch64-linux-gnu      the NEON back end
#   cross.sh s390x-linux-gnu        big-endian
#   cross.sh arm-linux-gnueabihf    32 bits
#
# Needs g++-TRIPLET, qemu-user and that architecture's libsodium-dev, either installed or unpacked under
# $SODIUM_ROOT. With $SPXSIGN_VECTORS set, the published vectors run too.
set -euo pipefail

triplet=${1:?name a target, such as aarch64-linux-gnu}
machine=${triplet%%-*}
project=$(realpath "$(dirname "$0")/../..")
sodium=${SODIUM_ROOT:-}/usr
objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT
cd "$objects"

# compile LEVEL SOURCE...
compile() {
  local source
  for source in "${@:2}"; do
    # The host's folder comes last, and only for Catch2 and the JSON parser, which are the same everywhere.
    "$triplet-g++" -std=c++20 "$1" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -Wno-psabi \
      -Wno-sign-conversion -Wno-missing-field-initializers -D_GLIBCXX_ASSERTIONS -DSPXSIGN_RESEARCH=1 \
      -I"$project/src" -I"$project/tests" -idirafter "$sodium/include" -idirafter /usr/include \
      -c "$source" -o "${source//\//_}.o"
  done
}

kernels=("$project"/src/simd/isa/{portable,aes_portable}.cpp)
if [[ $machine == aarch64 ]]; then
  kernels+=("$project/src/simd/isa/neon.cpp")
fi
compile -O2 "${kernels[@]}" "$project"/src/simd/*.cpp "$project"/src/core/{base,hash,scheme,scheme/tree,sphincs256,slhdsa}/*.cpp
compile -O0 "$project"/tests/unit/main.cpp "$project"/tests/unit/schemes/*.cpp
rm ./*slow_test.cpp.o
"$triplet-g++" -static -pthread ./*.o "$sodium/lib/$triplet/libsodium.a" -o test-schemes

"qemu-${machine/i686/i386}" ./test-schemes "${@:2}"
