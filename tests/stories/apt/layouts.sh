#!/bin/bash
# Every way in which a repository can offer its indexes.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs bzip2 lzma xz zstd diff
binary=$stable/main/binary-all

fetched() { grep -q "^200 .*$1" "$requests" || fail "the mirror was not asked for $1"; }

enrolled_client
version=0
for compressor in gzip:gz bzip2:bz2 xz:xz lzma:lzma zstd:zst; do
  version=$((version + 1))
  COMPRESS=${compressor%:*} build 0.$version
  rm "$binary/Packages"
  sign_with publisher
  updates_to 0.$version
  fetched "Packages.${compressor#*:}"
  succeeds repo verify --deep "$archive"
done

# By hash only.
FIELDS='Acquire-By-Hash: yes' build 4
mkdir -p "$binary/by-hash/SHA256"
for index in "$binary"/Packages*; do mv "$index" "$binary/by-hash/SHA256/$(sha256sum <"$index" | cut -c-64)"; done
sign_with publisher
updates_to 4
fetched by-hash
succeeds repo verify --deep "$archive"

# Kept compressed by apt, where the gate has to read it.
configure 'Acquire::GzipIndexes "true";'
publish 5
updates_to 5
compgen -G "$lists/*_Packages.lz4" >/dev/null || fail 'the index is not stored as lz4'
installs 5

# As a patch against the last index.
listing() { echo "$(sha256sum <"$1" | cut -c-64) $(stat -c %s "$1")"; }
configure 'Acquire::PDiffs::SizeLimit "0";'
cp "$binary/Packages" Packages.old
add_package demo 6
write_indexes
mkdir "$binary/Packages.diff"
diff --ed Packages.old "$binary/Packages" >step || true
gzip -n <step >"$binary/Packages.diff/step.gz"
printf '%s\n' "SHA256-Current: $(listing "$binary/Packages")" \
  SHA256-History: " $(listing Packages.old) step" SHA256-Patches: " $(listing step) step" \
  SHA256-Download: " $(listing "$binary/Packages.diff/step.gz") step.gz" >"$binary/Packages.diff/Index"
write_release
sign_openpgp
sign_with publisher
: >"$requests"
updates_to 6
fetched step.gz
equal "$(grep -c Packages.gz "$requests")" 0
installs 6

# A flat repository has no path that names its suite, so the enrolment does.
flat=$PWD/www/flat
build_flat() {
  rm -f "$flat"/*.deb
  make_deb "$flat/demo_$1_all.deb" demo "$1"
  (cd "$flat" && apt-ftparchive packages . >Packages)
  write_release "$flat"
  sign_openpgp "$flat"
}
mkdir "$flat"
for folder in ./ /; do
  new_client
  add_source_line "${mirror%/*}/flat" '' "$folder"
  enrol "${mirror%/*}/flat" --suite stable
  build_flat 7
  succeeds repo sign -k publisher.key --expires 60d "$flat"
  succeeds repo verify --deep "$flat"
  updates_to 7
  installs 7
  build_flat 666
  update_refused altered
  SUITE=testing build_flat 8
  succeeds repo sign -k publisher.key --expires 60d "$flat"
  update_refused suite
done

# If the publisher meant that, enrolling again replaces the suite.
enrol "${mirror%/*}/flat" --suite testing
updates_to 8
SUITE=stable build_flat 9
succeeds repo sign -k publisher.key --expires 60d "$flat"
update_refused suite

# Enrolled ahead of its source, it is not known to be flat, so two names conflict until it is enrolled anew.
new_client
enrol "${mirror%/*}/flat" --suite testing --no-edit
enrol "${mirror%/*}/flat" --suite stable --no-edit
add_source_line "spx+${mirror%/*}/flat" '' ./
update_refused conflict
succeeds apt disable "${mirror%/*}/flat"
enrol "${mirror%/*}/flat" --suite stable
updates_to 9
