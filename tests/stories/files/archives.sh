#!/bin/bash
# Packages and tar archives in every compression are read without any other program; damaged ones are refused.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs ar bzip2 xz zstd
make_key key
succeeds trust add key.pub
# alone ARGUMENT...: succeeds with no program to call on.
alone() { exits 0 env PATH=/nonexistent "$SPXSIGN" "$@"; }

for compression in none gzip xz zstd; do
  make_deb "$compression.deb" hello '2:1.0~rc1+dfsg-3' "-Z$compression"
done
equal "$(for package in none gzip xz zstd; do ar t "$package.deb" | grep control; done | xargs)" \
  'control.tar control.tar.gz control.tar.xz control.tar.zst'
cp xz.deb installer.udeb
cp zstd.deb symbols.ddeb
# debsigs adds a member, and old packages have their data in bzip2.
mkdir members
(
  cd members
  ar x ../none.deb
  bzip2 data.tar
  echo signature >_gpgorigin
  ar rc ../debsigs.deb debian-binary control.tar data.tar.bz2 _gpgorigin
)
packages=({none,gzip,xz,zstd,debsigs}.deb installer.udeb symbols.ddeb)
alone sign -k key.key "${packages[@]}"
alone verify "${packages[@]}" --expect Package=hello --json
json_is 'map([.kind, .version, .architecture]) | unique' '[["deb","2:1.0~rc1+dfsg-3","all"]]' --slurp

mkdir source
seq 30000 >source/numbers
echo text >"source/$(printf 'long%.0s' {1..40})"
for format in gnu pax; do tar -cf "$format.tar" --format="$format" source; done
tar -cf v7.tar --format=v7 source/numbers
tar -cf nothing.tar --files-from /dev/null
for ending in gz bz2 xz zst; do tar -caf "source.tar.$ending" source; done
cp source.tar.gz source.tgz
{ head -c 10240 gnu.tar | gzip && tail -c +10241 gnu.tar | gzip; } >joined.tar.gz
archives=(./*.tar source.t* joined.tar.gz)
alone sign -k key.key "${archives[@]}"
alone verify "${archives[@]}" --expect Kind=tar

mkdir bad
for whole in {none,gzip,xz,zstd}.deb gnu.tar source.tar.{gz,bz2,xz,zst}; do
  head -c $(($(stat -c %s "$whole") / 2)) "$whole" >"bad/half-$whole"
  : >"bad/empty-$whole"
  echo '<html>Not found</html>' >"bad/page-$whole"
done
for whole in gzip.deb source.tar.{gz,bz2,xz,zst}; do
  head -c -2 "$whole" >"bad/nearly-$whole"
done
for whole in source.tar.{gz,bz2,xz,zst}; do
  cp "$whole" "bad/flipped-$whole"
  flip_byte "bad/flipped-$whole" 2000
done
for whole in {gzip,xz,zstd}.deb; do
  cp "$whole" "bad/flipped-control-$whole"
  flip_byte "bad/flipped-control-$whole" 200
done
cp gnu.tar bad/header.tar
flip_byte bad/header.tar 0
(cd members && ar rc ../bad/no-data.deb debian-binary control.tar)
fails 4 sign -k key.key bad/* --json
json_is 'map(select(.reason != "damaged") | .file)' '[]' --slurp
equal "$(find bad -name '*.spxsig')" ''

# verify opens no archive before the signature holds: damage is only a difference.
cp bad/half-xz.deb xz.deb
refuses 1 altered verify xz.deb --expect Package=hello
