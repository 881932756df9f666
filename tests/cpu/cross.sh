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

# compile NAME LEVEL SOURCE...: as one translation unit, which saves reading the headers again and again.
compile() {
  printf '#include "%s"\n' "${@:3}" >"$1.cpp"
  # The host's folder comes last, and only for Catch2 and the JSON parser, which are the same everywhere.
  "$triplet-g++" -std=c++20 "$2" -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -Wno-psabi -Wno-subobject-linkage \
    -Wno-sign-conversion -Wno-missing-field-initializers -D_GLIBCXX_ASSERTIONS -DSPXSIGN_RESEARCH=1 \
    -I"$project/src" -I"$project/tests" -idirafter "$sodium/include" -idirafter /usr/include -c "$1.cpp"
}

kernels=(portable aes_portable)
if [[ $machine == aarch64 ]]; then
  kernels+=(neon)
fi
for isa in "${kernels[@]}"; do
  compile "$isa" -O2 "$project/src/simd/isa/$isa.cpp"
done
compile core -O1 "$project"/src/simd/*.cpp \
  "$project"/src/core/{base,hash,scheme,scheme/tree,sphincs256,slhdsa}/*.cpp
compile main -O0 "$project/tests/unit/main.cpp"
compile tests -O0 "$project"/tests/unit/schemes/{vectors,vector_cases,{hash,kernel,scheme,sphincs256,stack,vector}_test}.cpp
"$triplet-g++" -static -pthread ./*.o "$sodium/lib/$triplet/libsodium.a" -o test-schemes

"qemu-${machine/i686/i386}" ./test-schemes "${@:2}"
