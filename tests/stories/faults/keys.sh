#!/bin/bash
# No fault at any step of writing a key loses it, or leaves a stray copy of it.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

echo text >"$scratch/file"
echo old >old
echo new >new
# signs NAME [OPTION...]: the two halves belong together.
signs() {
  spxsign sign -k "$1.key" "$scratch/file" "${@:2}" && spxsign verify -p "$1.pub" "$scratch/file"
}

has_pair() { signs key --passphrase-file old; }
has_secret_alone() { [[ $(ls -A) == $'key.key\nnew\nold' ]]; }
write_public_half() {
  refuses 4 exists keygen key --no-passphrase
  stderr_has 'spxsign key public key.key -o key.pub'
  succeeds key public key.key -o key.pub
}
PARTLY=has_secret_alone MEND=write_public_half AGAIN=4 \
  under_faults has_pair keygen key --passphrase-file old --kdf-memory 1

has_new_passphrase() { signs key --passphrase-file new; }
AGAIN=4 under_faults has_new_passphrase key passwd key.key --passphrase-file old --new-passphrase-file new

has_copy() { cmp key.pub copy.pub; }
AGAIN=4 under_faults has_copy key public key.key -o copy.pub

succeeds key export key.key -o "$scratch/bare" --passphrase-file new
has_export() { cmp exported "$scratch/bare"; }
AGAIN=4 under_faults has_export key export key.key -o exported --passphrase-file new

has_import() { signs imported && cmp imported.pub key.pub; }
has_imported_secret() { spxsign key public imported.key | cmp - key.pub; }
write_imported_half() { succeeds key public imported.key -o imported.pub; }
PARTLY=has_imported_secret MEND=write_imported_half AGAIN=4 \
  under_faults has_import key import exported -a SPHINCS-256 -o imported --no-passphrase

has_revocation() { spxsign trust update revocation --store "$scratch/revoked.db"; }
AGAIN=4 under_faults has_revocation key revoke -k imported.key -o revocation

# Where a file can have no name until it is whole, a kill leaves no hidden copy of a secret.
if exits 0 strace -o "$trace" -e trace=linkat spxsign keygen probe --no-passphrase && grep -q ^linkat "$trace"; then
  before=$(state)
  for step in 'fsync 1' 'fsync 2' 'linkat 1'; do
    inject "${step% *}" "${step#* }" signal=KILL keygen killed --no-passphrase
    equal "$(state)" "$before"
  done
fi

# A limited key never has more signatures out than its counter says.
find . -mindepth 1 -delete
make_key limited -a SPHINCS+-SHA2-128f-q10
echo text >file
rm limited.key.tree
uses() { spxsign key uses limited.key --json | jq .uses; }
is_counted_and_signed() { spxsign verify -p limited.pub file && (($(uses) >= 1)); }
is_unsigned() { [[ ! -e file.spxsig && $(uses) == [01] ]]; }
PARTLY=is_unsigned under_faults is_counted_and_signed sign -k limited.key file

is_set() { [[ $(uses) == 100 ]]; }
under_faults is_set key uses limited.key --set 100
