#!/bin/bash
# Usage: cross.sh TRIPLET [CATCH_ARGUMENT...]
# Builds the tests of the schemes for another architecture and runs them under qemu-user:
#
#   cross.sh aarch64-linux-gnu      the NEON back end
#   cross.sh s390x-linux-gnu        big-endian
#   cross.sh arm-linux-gnueabihf    32 bits
#
# Needs g++-TRIPLET and qemu-user. That architecture's libsodium-dev is fetched from apt's sources, and not installed.
# With $SPXSIGN_VECTORS set, the argument '[vectors]' runs the published vectors.
set -euo pipefail

triplet=${1:?name a target, such as aarch64-linux-gnu}
machine=${triplet%%-*}
project=$(realpath "$(dirname "$0")/../..")
objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT
cd "$objects"

# With lists of its own, so that the machine's apt learns nothing of the other architecture.
architecture=$(CC=$triplet-g++ dpkg-architecture --host-type "$triplet" --query DEB_HOST_ARCH)
mkdir -p lists/partial
apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)"
  -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null -o Acquire::Languages=none)
"${apt[@]}" update
"${apt[@]}" download libsodium-dev
dpkg-deb --extract libsodium-dev_*.deb .
sodium=$PWD/usr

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
compile core -O1 "$project"/src/simd/*.cpp "$project"/src/core/base/*.cpp \
  "$project"/src/core/crypto/{gravity,hash,registry,scheme,slhdsa,sphincs256,tree}/*.cpp
compile main -O0 "$project/tests/unit/main.cpp"
compile tests -O0 "$project"/tests/unit/schemes/{vectors,vector_cases,{hash,kernel,scheme,sphincs256,stack,vector}_test}.cpp
"$triplet-g++" -static -pthread ./*.o "$sodium/lib/$triplet/libsodium.a" -o test-schemes

"qemu-${machine/i686/i386}" ./test-schemes "${@:2}"
