#!/bin/bash
# From an odd index that plain apt installs from, enrolled apt installs too, and repo verify --deep passes.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
needs bzip2 xz zstd lz4

# Each package has one oddity, as a sed script for its stanza.
declare -A oddities=(
  [slash]='s,^Filename: ,&/,'
  [dots]='s,^Filename: pool,Filename: ./pool//../pool,'
  [zeros]='s/^Size: /&+00/'
  [unit]='s/^Size: .*/& bytes/'
  [twice]='s/^Size: .*/Size: 1\nsize: 2\n&/'
  [prose]='s/^Section: .*/a line of prose\n&/'
  [comment]='s/^Section: .*/#Size: 1\n&/'
  [folded]='s/^SHA256: /SHA256:\n /; s/^Section: .*/&\n /'
  [empty]='s/^SHA512: .*/SHA512:/'
  [crlf]='s/$/\r/'
)
for name in "${!oddities[@]}"; do add_package "$name" 1; done
write_indexes
index=$stable/main/binary-all/Packages
stanza_of() { sed -n "/^Package: $1\$/,/^\$/p" "$index"; }
{
  for name in "${!oddities[@]}"; do stanza_of "$name" | sed "${oddities[$name]}"; done
  # Nobody can install these three, and they hold back no other package.
  stanza_of slash | sed 's/^Package: .*/Package: nowhere/; s/^Filename:/hidden\n&/'
  stanza_of slash | sed 's/^Package: .*/Package: weak/; /^SHA[25]/d'
  stanza_of slash | sed 's/^Package: .*/Package: garbled/; s/^SHA256: ./&x/'
} >odd-index

# publish_index SUFFIX COMMAND...: the index is served only as that command's output.
publish_index() {
  rm -f "$index"*
  cp odd-index "$index"
  "${@:2}" <odd-index >"$index$1"
  write_release
  rm "$index"
  sign_openpgp
  sign_with publisher
}
installs_from_index() {
  exits 0 apt-get update --error-on=any
  exits 0 apt-get install -y --reinstall "$@"
}

gzip_and_junk() { gzip && echo junk; }
publish_index .gz gzip_and_junk
new_client
add_source_line "$mirror"
installs_from_index "${!oddities[@]}"
enrolled_client
installs_from_index "${!oddities[@]}"
succeeds repo verify --deep --json "$stable"
json_is .files "${#oddities[@]}"
equal "$(grep -c 'warning: .*no client can use the entry at line' "$stderr")" 3

# With this option apt keeps an index as it came.
configure 'Acquire::GzipIndexes "true";'
for compression in 'gz gzip' 'bz2 bzip2' 'xz xz' 'lzma xz --format=lzma' 'zst zstd' 'lz4 lz4'; do
  read -r suffix program option <<<"$compression"
  publish_index ".$suffix" "$program" ${option:+"$option"}
  rm -f "$lists"/*Packages*
  configure "Acquire::IndexTargets::deb::Packages::KeepCompressedAs \"$suffix\";"
  installs_from_index slash
  present "$lists"/*"_Packages.$suffix"
  succeeds repo verify --deep "$stable"
done

# A path that leads out of the repository is named, and the other files are still checked.
sed -i 's,^Filename: /pool,Filename: /../pool,' odd-index
flip_byte "$archive/pool/stable/crlf_1_all.deb" 100
publish_index .gz gzip
refuses 1 altered repo verify --deep "$stable"
stderr_has 'lies outside the repository'
stderr_has crlf_1_all.deb

# apt refuses an index that ends in a line with no colon, so --deep does too.
echo 'a line of prose' >>odd-index
publish_index .gz gzip
exits 100 apt-get update
refuses 4 malformed repo verify --deep "$stable"
