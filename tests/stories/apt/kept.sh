#!/bin/bash
# A machine with no lists may take the release that a countersigner has kept, and judges it like any other.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
kept=www/signatures/dists/stable

# upstream VERSION: its indexes stay behind under their digests.
upstream() {
  local index
  [[ ! -d $stable/main/binary-all/by-hash ]] || cp -a "$stable/main/binary-all/by-hash" .
  FIELDS='Acquire-By-Hash: yes' build "$1"
  mkdir -p by-hash/SHA256
  for index in "$stable"/main/binary-all/Packages*; do cp "$index" "by-hash/SHA256/$(sha256sum <"$index" | cut -c-64)"; done
  cp -a by-hash "$stable/main/binary-all"
}

fresh_client() {
  new_client
  add_source_line "$mirror"
  enrol "$mirror" --signatures "${mirror%/*}/signatures" --grace 12h "$@"
}

upstream 1.0
succeeds repo sign -k publisher.key --expires 7d --output www/signatures --openpgp-keyring openpgp.gpg "$mirror" --suite stable
upstream 2.0
fresh_client
updates_to 1.0
apt_said 'takes the last release that was countersigned'

# Lists that do not count are as good as none, and the same release does not start the grace period anew.
sqlite3 "$SPXSIGN_STORE" 'UPDATE apt_lags SET since = since - 86400'
echo 'Origin: Forged' >"$(echo "$lists"/*InRelease)"
updates_to 1.0
refuses 3 stale apt status

# A kept release that cannot be fetched, or that was changed, is no help.
fresh_client
fault '*InRelease.kept' all 400
update_refused altered
apt_said 'cannot use InRelease.kept either'
no_faults
cp "$kept/InRelease.kept" kept.good
cp "$stable/InRelease" "$kept/InRelease.kept"
update_refused altered
cp kept.good "$kept/InRelease.kept"

# It stands in only for a missing signature, and only where the enrolment is enforced.
fresh_client --report-only
updates_to 2.0
fresh_client
ORIGIN=Elsewhere upstream 3.0
succeeds repo sign -k publisher.key --expires 7d --output www/signatures --openpgp-keyring openpgp.gpg "$archive"
update_refused origin
