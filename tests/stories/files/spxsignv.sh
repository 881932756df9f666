#!/bin/bash
# spxsignv is `spxsign verify`: the same options, output and statuses.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

# alike STATUS ARGUMENT...: both programs end so and say the same, but for their own names.
alike() {
  local form
  for form in --jobs=1 --json; do
    fails "$1" verify "$form" "${@:2}"
    sed 's/spxsign verify/spxsignv/' "$stdout" "$stderr" >wanted
    exits "$1" spxsignv "$form" "${@:2}"
    cat "$stdout" "$stderr" | same - wanted
  done
}

make_key release
make_key standard -a SLH-DSA-SHAKE-128f
make_key stranger
for compression in none gzip xz zstd; do make_deb "$compression.deb" hello 1.0 "-Z$compression"; done
echo text | tee note changed unsigned foreign >help
sha256sum ./*.deb >SHA256SUMS
succeeds sign -k release.key --batch ./*.deb
succeeds sign -k release.key SHA256SUMS changed help
succeeds sign -k standard.key --armor --expires 1d note
succeeds sign -k stranger.key foreign
echo more >>changed

# With a key, and no store.
alike 0 -p release.pub gzip.deb
stdout_has '"package":"hello"'
alike 0 -p standard.pub --fingerprint "$(fingerprint standard)" note
iconv -t UTF-16 release.pub >wide.pub
alike 0 -p wide.pub gzip.deb
alike 3 gzip.deb
absent "$SPXSIGN_STORE"

succeeds trust add --yes release.pub
succeeds trust add --yes standard.pub
alike 0 --expect Package=hello ./*.deb
alike 0 --check SHA256SUMS
alike 0 help
echo note >list
alike 0 --files-from list
alike 1 changed note
alike 3 --expect Package=other xz.deb
alike 3 --at 2d note
alike 3 --trust standard gzip.deb
alike 3 foreign unsigned
alike 4 absent
alike 2
alike 2 --trusts release note
alike 2 note --trust
alike 0 --help
stdout_has 'Usage: spxsignv [OPTION]... FILE...'
exits 0 spxsignv --version
equal "$(<"$stdout")" "$(spxsign --version | sed s/spxsign/spxsignv/)"

succeeds trust revoke --yes "$(fingerprint release)"
alike 3 -p release.pub gzip.deb
