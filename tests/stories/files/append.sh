#!/bin/bash
# Several keys sign one file, in binary or as text. One good block is enough.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

for name in first second third; do make_key "$name"; done
echo text >file
blocks() { grep -ao 'spxsign-signature: 1' "$1" | wc -l; }

succeeds sign -k first.key file --append
cp file.spxsig first.sig
succeeds sign -k second.key file --append
succeeds sign -k second.key file --append
equal "$(blocks file.spxsig)" 2
succeeds verify -p first.pub file
succeeds verify -p second.pub file
refuses 3 unknown verify -p third.pub file

succeeds sign -k second.key file
refuses 3 unknown verify -p first.pub file
cp file.spxsig second.sig

# The armor holds the same bytes.
SOURCE_DATE_EPOCH=1 succeeds sign -k third.key file -o third.sig
SOURCE_DATE_EPOCH=1 succeeds sign -k third.key file -o third.asc --armor
equal "$(sed -n '1p;$p' third.asc | xargs)" '-----BEGIN SPXSIGN SIGNATURE----- -----END SPXSIGN SIGNATURE-----'
sed '1d;$d' third.asc | base64 -d >decoded
same decoded third.sig
cp third.asc file.spxsig
succeeds sign -k first.key file --append
equal "$(grep -c BEGIN.SPXSIGN file.spxsig)" 2
succeeds verify -p first.pub file
succeeds verify -p third.pub file

cat first.sig third.asc second.sig >file.spxsig
for name in first second third; do succeeds verify -p "$name.pub" file; done

# A block that is forged, cut short, newer or revoked is no veto.
cp first.sig forged.sig
flip_byte forged.sig -1
head -c 9000 first.sig >short.sig
sed '1s/: 1$/: 2/' first.sig >newer.sig
succeeds trust revoke third.pub
for bad in forged.sig short.sig newer.sig third.sig; do
  cat "$bad" second.sig "$bad" >file.spxsig
  succeeds verify -p first.pub -p second.pub -p third.pub file
done

# Appending never throws away what it cannot read, and drops only blocks about other contents.
cp short.sig file.spxsig
refuses 4 malformed sign -k second.key file --append
same file.spxsig short.sig
cp first.sig file.spxsig
echo more >>file
succeeds sign -k second.key file --append
equal "$(blocks file.spxsig)" 1

cp file.spxsig one.sig
for _ in {1..15}; do cat one.sig; done >>file.spxsig
succeeds verify -p second.pub file
cat one.sig >>file.spxsig
refuses 4 limit verify -p second.pub file
stderr_has '16 signatures'
