#!/bin/bash
# Each mistake that would lock clients out draws a warning, and with --strict a refusal that changes nothing.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
for name in first second root; do make_key $name; done
state() { find "$archive" -type f -exec cksum {} + | sort; }

# locks_out REASON WORDS OPTION...: about signing the whole archive, which then is signed all the same.
locks_out() {
  local before
  before=$(state)
  refuses 3 "$1" repo sign --strict --expires 14d "${@:3}" "$archive"
  stderr_has "$2"
  equal "$(state)" "$before"
  succeeds repo sign --quiet --expires 14d "${@:3}" "$archive"
  stderr_has "$2"
}
# is_safe OPTION...
is_safe() {
  succeeds repo sign --strict --quiet --expires 14d "$@" "$archive"
  equal "$(cat "$stderr")" ''
}

build 1.0
SUITE=testing build 2.0
is_safe -k first.key
# One suite's fault keeps the other from being signed too.
SUITE=testing build 2.1
ORIGIN=Renamed build 1.1
locks_out origin 'Origin has changed from "Example" to "Renamed"' -k first.key
export ORIGIN=Renamed
rm -r "$archive/dists/testing"
build 1.3
is_safe -k first.key
DATE=$last_date build 1.4
locks_out conflict 'another release of the same date' -k first.key

# Naming the Release alone does not hide the old InRelease that apt would take.
cp "$stable/InRelease" old
build 1.5
succeeds repo sign --strict --expires 14d -k first.key "$stable/Release"
cp old "$stable/InRelease"
refuses 3 unexpected repo sign --strict --expires 14d -k first.key "$stable/Release"
stderr_has 'its InRelease holds another release'

# Keys that clients trust directly.
build 1.6
locks_out unknown "clients that rely on key $(fingerprint first | cut -c-8)" -k second.key
stderr_has --keyring
locks_out unknown 'drops the good signature' -k first.key
is_safe -k second.key --append
is_safe -k first.key --append
build 1.7
is_safe -k first.key -k second.key --json
json_is 'map(.key)' "[\"$(fingerprint first)\",\"$(fingerprint second)\"]" --slurp
for name in first second; do succeeds repo verify -p $name.pub "$archive"; done
refuses 2 usage repo sign --expires 14d -k first.key -k first.key "$archive"

# Under a keyring a key may give way to another, once clients have had a release that names the keyring.
succeeds keyring init vendor.keyring --name vendor --root root.pub
for name in first second; do succeeds keyring add vendor.keyring $name.pub; done
succeeds keyring sign vendor.keyring -k root.key
build 1.8
locks_out unknown 'until every client trusts the keyring' -k first.key --keyring vendor.keyring
build 1.9
is_safe -k second.key
build 2.0
rm "$stable/Release.keyring"
locks_out unknown 'give --keyring' -k first.key

succeeds keyring set vendor.keyring --signers release=2
succeeds keyring sign vendor.keyring -k root.key
build 2.1
locks_out threshold '1 of the 2 keys' -k first.key --keyring vendor.keyring
is_safe -k second.key --append
succeeds repo verify -p vendor.keyring "$archive"
fails 3 repo sign --strict --expires 14d -k first.key "$archive"
stderr_has 'drops the good signature'
both=(-k first.key -k second.key)

# Valid-Until cuts the signature short.
FIELDS="Valid-Until: $(date -Ru -d '+14 days -1 minute')" build 2.2
is_safe "${both[@]}"
FIELDS="Valid-Until: $(date -Ru -d '+3 days')" build 2.3
locks_out expiring 'Valid-Until cuts --expires short' "${both[@]}"

# A key that this machine knows to be revoked, by itself or by a keyring.
build 2.4
echo text >file
succeeds sign -k first.key --strict file
succeeds keyring revoke vendor.keyring second.pub
succeeds keyring set vendor.keyring --signers release=1
succeeds keyring sign vendor.keyring -k root.key
succeeds trust add --yes vendor.keyring
locks_out revoked 'is revoked, says' "${both[@]}"
succeeds trust revoke --yes "$(fingerprint first)"
for name in first second; do
  rm file.spxsig
  refuses 3 revoked sign -k $name.key --strict file
  absent file.spxsig
  succeeds sign -k $name.key file
  stderr_has 'is revoked, says'
done
echo damage >"$SPXSIGN_STORE"
refuses 4 store sign -k first.key --strict file
succeeds sign -k first.key file
stderr_has 'could not tell whether the key is revoked'
