#!/bin/bash
# With nothing new, an update fetches no bodies, and whatever is new still takes effect.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
needs faketime

suites=(stable testing unstable)
copies=$root/var/cache/spxsign

# settle: an hour passes on the mirror, as far as its files' dates tell. Only those written since are moved.
hours_ago=100
settle() { find "$archive" -type f -mmin -30 -exec touch -d "$((--hours_ago)) hours ago" {} +; }

# bodies [PATTERN]: how many the last update got, and bytes: their size.
bodies() { grep -c "^[1-9].*${1:-}" "$requests.bytes" || true; }
bytes() { awk '{ sum += $1 } END { print sum + 0 }' "$requests.bytes"; }
update() {
  : >"$requests.bytes"
  updates_to "$1"
}
is_idle() {
  update "$1"
  equal "$(bytes)" 0
}

for name in second third; do make_key "$name"; done
start_ring
succeeds keyring add ring second.pub
succeeds keyring add ring third.pub
approve ring root-1
new_client
for suite in "${suites[@]}"; do
  SUITE=$suite build 1.0
  add_source_line "$mirror" '' "$suite main"
done
succeeds repo sign -k publisher.key --keyring ring --expires 60d "$archive"
enrol "$mirror"
fault '*' all dated
settle
update 1.0
echo "first update: $(bytes) bytes"
is_idle 1.0
equal "$(grep -c '^Hit:.*InRelease' "$stdout")" 3

# A renewed signature beside an unchanged release. The keyring is not even written again.
succeeds repo sign -k publisher.key --keyring ring --expires 90d "$archive"
settle
update 1.0
echo "renewed signatures: $(bytes) bytes"
equal "$(bodies) $(bodies Release.spxsig)" '3 3'
succeeds --json apt status
json_is 'map((.expires | fromdate) - now | . / 86400 | round) | unique' '[90]' --slurp

# A new keyring is fetched once, though each suite gets it in another second.
succeeds keyring renew ring --expires 2y
approve ring root-1
for suite in "${suites[@]}"; do
  SUITE=$suite sign_with publisher --keyring ring
  [[ $suite != stable ]] || touch -d "$((--hours_ago)) hours ago" "$stable/Release.keyring"
done
settle
update 1.0
echo "new keyring and signatures: $(bytes) bytes"
equal "$(bodies Release.keyring)" 1
is_idle 1.0

# Time passes although no file changes: the keyring is fetched once a week, and the signature expires.
if ! is_sanitized; then # faketime crashes beside a sanitizer.
  : >"$requests.bytes"
  exits 0 faketime -f +8d apt-get update
  equal "$(bodies) $(bodies Release.keyring)" '3 3'
  exits 100 faketime -f +61d apt-get update
  apt_said 'spxsign refused it (expired)'
fi
update 1.0

# A file that changes twice under one date. That date is not yet over when the first is fetched.
same_date=$(($(date +%s) + 600))
for version in 2.0 3.0; do
  publish "$version"
  find "$stable" -type f ! -name Release.keyring -exec touch -d "@$same_date" {} +
  rm "$lists"/*_stable_*Packages*
  update "$version"
done
settle
update 3.0

# A mirror calls a new signature unchanged, or a copy is damaged. Both cost a download, and nothing else.
no_faults
fault '*spxsig*' all stuck
fault '*' all dated
sign_with second
build 4.0
sign_with second
rm -r "$stable/spxsig"
settle
update 4.0
for copy in "$copies"/*; do flip_byte "$copy" -9; done
update 4.0
stderr_lacks spxsign
is_idle 4.0

# A revocation beside one suite, whose release and signature stay as they are.
succeeds key revoke -k second.key --yes -o second.revocation
cat second.revocation >>"$archive/dists/unstable/Release.keyring"
settle
apt-get update >/dev/null 2>&1 || true
install_refused revoked
exits 100 apt-get update
apt_said 'spxsign refused it (revoked)'

# A mirror that calls the keyring unchanged hides a revocation for a week at most.
sign_with third
settle
update 4.0
no_faults
fault '*' all stuck
succeeds key revoke -k third.key --yes -o third.revocation
cat third.revocation >>"$stable/Release.keyring"
update 4.0
if ! is_sanitized; then
  exits 100 faketime -f +8d apt-get update
  apt_said 'spxsign refused it (revoked)'
fi

# "Not modified" is no answer to a request for the whole file.
no_faults
fault '*' all empty 304
rm -r "$root/var/cache/spxsign"
exits 100 apt-get update
apt_said 'when it is asked for the whole file'
