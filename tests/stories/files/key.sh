#!/bin/bash
# A key gives its public half again, travels as bare bytes or PEM, and revokes itself.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

echo secret >passphrase
succeeds keygen key --label 'Release key' --passphrase-file passphrase --kdf-memory 1
echo text >file

# The public half needs no passphrase.
succeeds key public key.key
same "$stdout" key.pub
succeeds key public key.key -o again.pub
same again.pub key.pub
refuses 4 exists key public key.key -o key.key

# A secret leaves only for where -o says, and only with the passphrase.
refuses 2 usage key export key.key --passphrase-file passphrase
refuses 4 passphrase key export key.key -o key.raw --no-passphrase
refuses 2 usage key export key.key -o key.pem --format pem --passphrase-file passphrase
succeeds key export key.key -o key.raw --passphrase-file passphrase
stderr_has unencrypted
equal "$(stat -c '%a %s' key.raw)" '600 1088'
refuses 4 malformed key import key.raw -o copy --no-passphrase
stderr_has '-a'
succeeds key import key.raw -a SPHINCS-256 -o copy --label 'Release key' --no-passphrase
same copy.pub key.pub
succeeds sign -k copy.key file
succeeds verify -p key.pub file
refuses 4 exists key import key.raw -a SPHINCS-256 -o copy --no-passphrase
succeeds key export key.key --public -o public.raw
succeeds key import public.raw -a SPHINCS-256 -o public
equal "$(fingerprint public)" "$(fingerprint key)"
absent public.key

make_key standard -a SLH-DSA-SHA2-128f
for form in pem der; do
  succeeds key export standard.key --format "$form" -o "standard.$form"
  succeeds key import - -o "from-$form" --no-passphrase <"standard.$form"
  same "from-$form.pub" standard.pub
done
flip_byte standard.der -1
refuses 4 malformed key import standard.der -o mismatched --no-passphrase
absent mismatched.key

# A changed key file is called damaged, and the passphrase is not blamed.
for field in Label Memory Salt Key Checksum; do
  cp key.key changed.key
  flip_byte changed.key $(($(grep -bm1 "^$field: " key.key | cut -d: -f1) + ${#field} + 2))
  refuses 4 malformed sign -k changed.key file --passphrase-file passphrase
done

succeeds key revoke -k key.key -o revocation --passphrase-file passphrase
refuses 4 exists key revoke -k key.key -o revocation --passphrase-file passphrase
succeeds trust add key.pub
succeeds verify file
# Another base64 digit near the end of the signature.
sed "$(($(wc -l <revocation) - 3))"'{s/^ A/ B/;t;s/^ ./ A/}' revocation >forged
fails 1 trust update forged
succeeds verify file
succeeds trust update revocation
refuses 3 revoked verify file
refuses 3 revoked verify -p key.pub file
