#!/bin/bash
# A small file that unpacks to a large one costs no memory, and a control archive is not unpacked for long.
# shellcheck source=tests/stories/limits/caps.sh
source "$(dirname "$0")/caps.sh"
needs zstd xz

# bomb COMPRESSOR MIB: an archive with that many MiB of zeros in a file, joined from many equal streams.
bomb() {
  local i
  truncate -s "${2}M" md5sums
  head -c 512 < <(tar -c md5sums) | "$1"
  head -c $((4 * mib)) /dev/zero | "$1" >piece
  for ((i = 0; i <= $2; i += 4)); do echo piece; done | xargs cat
}

for compressor in gzip:gz xz:xz zstd:zst; do
  bomb "${compressor%:*}" 4096 >"control.tar.${compressor#*:}"
  pack bomb.deb "control.tar.${compressor#*:}"
  over 4 '128 MiB for a control archive' sign -k key.key bomb.deb
done
lie_about bomb.deb
over 4 '128 MiB for a control archive' verify bomb.deb --expect Package=hello
# Without a good signature it is not opened at all.
flip_byte bomb.deb.spxsig -1
refuses 1 invalid verify bomb.deb --expect Package=hello

{ control_of hello && printf ' ' && filler $((16 * mib)); } >control
truncate -s $((16 * mib + 1)) control
tar -czf control.tar.gz control
pack long.deb control.tar.gz
over 4 '16 MiB for a control file' sign -k key.key long.deb

# Payloads have no limit: this one is larger than the memory that the program may have.
bomb zstd 640 >large.tar.zst
succeeds sign -k key.key large.tar.zst
succeeds verify large.tar.zst

# A stream names the memory that it wants. Each that follows the first may want more.
tar -cf small.tar debian-binary
# greedy SUFFIX LIMIT OPTION_AT_THE_LIMIT OPTION_PAST_IT COMPRESSOR...
greedy() {
  "${@:5}" "$3" <small.tar >"fits.tar.$1"
  "${@:5}" "$4" <small.tar >"control.tar.$1"
  cat "fits.tar.$1" "control.tar.$1" >"later.tar.$1"
  pack greedy.deb "control.tar.$1"
  succeeds sign -k key.key "fits.tar.$1"
  for file in "control.tar.$1" "later.tar.$1" greedy.deb; do over 4 "$2" sign -k key.key "$file"; done
}
mv control.tar.xz Packages.xz
greedy xz '256 MiB for an xz dictionary' --lzma2=dict={256,257}MiB,mf=hc3 xz -T1
greedy zst '128 MiB for a zstd window' --long={27,28} zstd
[[ $memory_cap == unlimited ]] || memory_cap=$((200 * 1024)) refuses 4 memory sign -k key.key fits.tar.xz

# An index may unpack to no more than its Release says.
start_release
mv Packages.xz suite
rm suite/Packages
echo " $(sha256sum <suite/Packages.xz | cut -c-64) $(stat -c %s suite/Packages.xz) Packages.xz" >>suite/Release
succeeds repo sign -k key.key --expires 1d suite
refuses 1 altered repo verify --deep suite
