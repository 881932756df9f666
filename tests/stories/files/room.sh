#!/bin/bash
# What a later release may add to signatures and keyrings passes through this one whole, or is named as newer.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/../keyring/common.sh"
make_vendor
echo text >file
evidence() { printf 'spxsign-evidence: 1\nType: %s\nData:\n %s\n\n' "$1" "$(base64 <<<"$2")"; }
holds() { grep -qaF -- "$2" "$1" || fail "$1 lacks: $2"; }

# Evidence stays with its block when another is appended, in armor too, and goes when that block is replaced.
succeeds sign -k online.key file
evidence later-proof 'for online' >>file.spxsig
cp file.spxsig first.sig
succeeds sign -k a.key --append file
head -c "$(stat -c %s first.sig)" file.spxsig | same - first.sig
succeeds sign -k b.key --append --armor file
succeeds verify -p vendor.keyring file
succeeds inspect --json file.spxsig
json_is '.blocks | map(.evidence)' '[[{"type":"later-proof","size":11}],[],[]]'
succeeds sign -k online.key --append --comment again file
succeeds inspect --json file.spxsig
json_is '.blocks | map(.evidence)' '[[],[],[]]'

# A kind that is too new is no damage. Appending keeps it, and any other text.
sed 's/^Kind: file$/Kind: image/' first.sig >newer.sig
cp newer.sig file.spxsig
refuses 4 unsupported verify -p online.pub file
stderr_has 'the kind image, which is newer than this program'
echo 'a note of some other tool' | tee -a newer.sig >>file.spxsig
succeeds sign -k a.key --append file
head -c "$(stat -c %s newer.sig)" file.spxsig | same - newer.sig
succeeds verify -p a.pub file

# A keyring is in format 2 only while it needs that, and clients follow it there and back.
succeeds trust add vendor.keyring
cp first.sig file.spxsig
succeeds keyring renew vendor.keyring --expires 2y
cp vendor.keyring.draft plain.draft
# with_field LINE: the draft's new version gets that field, as a later release would write it.
with_field() {
  tac plain.draft | sed '0,/^spxsign-keyring: 1$/ s//spxsign-keyring: 2/' | tac >vendor.keyring.draft
  echo "$1" >>vendor.keyring.draft
}
with_field 'Quorum-Rule: strict'
refuses 4 unsupported keyring sign vendor.keyring -k a.key
stderr_has 'the field Quorum-Rule, which is newer than this program'
with_field 'X-Contact: security@example.org'
approve vendor.keyring a b
stderr_has 'Sets the field X-Contact, which this program does not know, to "security@example.org"'
stderr_has 'spxsign 0.1.0 cannot read'
equal "$(sed -n 's/^spxsign-keyring: //p' vendor.keyring | xargs)" '1 2'
succeeds trust update vendor.keyring
succeeds verify file
sed 's/^X-Contact: security/X-Contact: thief/' vendor.keyring >touched.keyring
refuses 1 invalid verify -p touched.keyring file

succeeds keyring renew vendor.keyring --expires 3y
approve vendor.keyring a b
stderr_lacks 0.1.0
holds vendor.keyring 'X-Contact: security@example.org'
succeeds keyring renew vendor.keyring --expires 4y
tac vendor.keyring.draft | sed '1d; 0,/^spxsign-keyring: 2$/ s//spxsign-keyring: 1/' | tac >plain.draft
mv plain.draft vendor.keyring.draft
approve vendor.keyring a b
stderr_has 'Removes the field X-Contact'
equal "$(sed -n 's/^spxsign-keyring: //p' vendor.keyring | xargs)" '1 1'
succeeds trust update vendor.keyring
stdout_has 'version 4'
