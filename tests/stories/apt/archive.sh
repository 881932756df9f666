# shellcheck shell=bash
# A publisher's side, for stories: a repository in www/debian, made with apt-ftparchive and gpg.
# SUITE, ORIGIN, DATE (seconds), COMPRESS and FIELDS (more lines for the Release) change what is made.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
needs apt-ftparchive gpg gpgv dpkg-deb

archive=$PWD/www/debian
export stable=$archive/dists/stable
openpgp_keyring=$PWD/openpgp.gpg
# Each release is a minute newer than the last, and all are in the past.
last_date=$(($(date +%s) - 86400))

export GNUPGHOME=$scratch/gnupg
mkdir -m 700 "$GNUPGHOME"
at_exit 'gpgconf --kill gpg-agent'
gpg --batch --quiet --passphrase '' --quick-generate-key 'Archive <archive@example.org>' ed25519 sign never 2>/dev/null
gpg --export >"$openpgp_keyring"

suite_folder() { echo "$archive/dists/${SUITE:-stable}"; }

# add_package NAME VERSION: replaces any other version in the suite's pool.
add_package() {
  local pool=$archive/pool/${SUITE:-stable}
  mkdir -p "$pool"
  rm -f "$pool/$1"_*.deb
  make_deb "$pool/$1_$2_all.deb" "$1" "$2"
}

# add_source NAME VERSION
add_source() {
  local pool=$archive/pool/${SUITE:-stable} tarball=$1_$2.tar.gz
  echo "source of $1" | gzip -n >"$pool/$tarball"
  local size
  size=$(stat -c %s "$pool/$tarball")
  printf '%s\n' 'Format: 3.0 (native)' "Source: $1" "Binary: $1" 'Architecture: all' "Version: $2" \
    'Checksums-Sha256:' " $(sha256sum <"$pool/$tarball" | cut -c-64) $size $tarball" \
    'Files:' " $(md5sum <"$pool/$tarball" | cut -c-32) $size $tarball" >"$pool/$1_$2.dsc"
}

write_indexes() {
  local main
  main=$(suite_folder)/main
  rm -rf "$main"
  mkdir -p "$main/binary-all" "$main/source"
  (
    cd "$archive" || exit
    apt-ftparchive packages "pool/${SUITE:-stable}" >"$main/binary-all/Packages"
    apt-ftparchive -qq sources "pool/${SUITE:-stable}" >"$main/source/Sources" 2>/dev/null
  )
  "${COMPRESS:-gzip}" -qk "$main/binary-all/Packages" "$main/source/Sources"
}

# write_release [FOLDER]
write_release() {
  local folder=${1:-$(suite_folder)}
  last_date=$((last_date + 60))
  rm -f "$folder"/{Release,InRelease,Release.gpg}
  {
    printf '%s\n' "Origin: ${ORIGIN:-Example}" "Suite: ${SUITE:-stable}" 'Architectures: all' 'Components: main' \
      "Date: $(date -Ru -d "@${DATE:-$last_date}")" ${FIELDS:+"$FIELDS"}
    apt-ftparchive --no-md5 --no-sha1 --no-sha512 release "$folder" | grep -v '^Date:'
  } >"$scratch/Release"
  mv "$scratch/Release" "$folder/Release"
}

# sign_openpgp [FOLDER]: what the hostile mirror of these stories can do as well as the publisher.
sign_openpgp() {
  local folder=${1:-$(suite_folder)}
  gpg --batch --yes --clearsign --output "$folder/InRelease" "$folder/Release"
  gpg --batch --yes --armor --detach-sign --output "$folder/Release.gpg" "$folder/Release"
}

# build VERSION [PACKAGE]: a release with that version of the package demo, signed with OpenPGP alone.
build() {
  add_package "${2:-demo}" "$1"
  write_indexes
  write_release
  sign_openpgp
}

# sign_with KEY [OPTION...]
sign_with() { succeeds repo sign -k "$1.key" --expires 60d "${@:2}" "$(suite_folder)"; }

# publish VERSION [PACKAGE]: the same, and signed with publisher.key.
publish() {
  build "$@"
  sign_with publisher
}

# forge: what a mirror that has broken OpenPGP would serve.
forge() { CONTENT=forged build 666; }

# save NAME and restore NAME: the whole repository.
save() {
  rm -rf "$scratch/saved-$1"
  cp -a "$archive" "$scratch/saved-$1"
}
restore() {
  rm -rf "$archive"
  cp -a "$scratch/saved-$1" "$archive"
}
