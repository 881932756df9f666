#!/bin/bash
# A reader that was written from docs/formats.md accepts and refuses what spxsign does.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs /usr/bin/python3 dpkg-deb
cp -r "$project"/tests/fixtures/* .

reader() { exits "$1" /usr/bin/python3 "$project/tests/stories/manual/second_reader.py" "${@:2}"; }
# both_accept TRUSTED FILE: and they name the same signers.
both_accept() {
  reader 0 verify "$1" "$2"
  local signers
  signers=$(cat "$stdout")
  succeeds verify --json --experimental -p "$1" "$2"
  json_is '.signers | join(" ")' "$signers"
}
# both_refuse STATUS TRUSTED FILE
both_refuse() {
  reader 3 verify "$2" "$3"
  fails "$1" verify -p "$2" "$3"
}
# both_unlock NAME.key
both_unlock() {
  reader 0 secret "$1" "$PASSPHRASE"
  equal "$(cat "$stdout")" "$(spxsign key export "$1" --format raw -o - --passphrase-env PASSPHRASE 2>/dev/null | od -An -v -tx1 | tr -d ' \n')"
}
export PASSPHRASE='correct horse'

# Keys.
for key in example protected default imported; do both_unlock $key.key; done
reader 3 secret protected.key 'wrong horse'
reader 0 public example.pub
stdout_has "$(fingerprint example)"
sed 's/^Label: .*/Label: other/' example.pub >relabelled.pub
both_refuse 4 relabelled.pub hello.txt

# New keys and signatures, of each family, with values that need escapes.
name=$'100% \xff\n '
echo contents >"$name"
research=$(spxsign params list | grep -oF SPHINCS+-SHA2-128f-simple || true)
for algorithm in SPHINCS-256 SLH-DSA-SHA2-192f $research; do
  succeeds keygen "$algorithm" -a "$algorithm" --label ' é%' --experimental --passphrase-env PASSPHRASE --kdf-memory 2
  both_unlock "$algorithm.key"
  succeeds sign -k "$algorithm.key" --passphrase-env PASSPHRASE --comment $' a\tb ' --expires 1d -- "$name"
  both_accept "$algorithm.pub" "$name"
done

# Signatures.
both_accept example.pub hello.txt
both_accept default.pub hello.tar
both_accept wide.pub hello.tar
both_accept imported.pub extended.txt
cp hello_1.0_all.deb 'hello_1%3a1.0_all.deb'
cp hello_1.0_all.deb.spxsig 'hello_1%3a1.0_all.deb.spxsig'
both_accept example.pub 'hello_1%3a1.0_all.deb'
both_refuse 3 default.pub hello.txt
cp hello.txt renamed.txt
cp hello.txt.spxsig renamed.txt.spxsig
both_refuse 3 example.pub renamed.txt
cp hello.txt.spxsig good.spxsig
for offset in 0 150 -1; do
  flip_byte hello.txt.spxsig $offset
  both_refuse 1 example.pub hello.txt
  cp good.spxsig hello.txt.spxsig
done
for kept in 100 1000; do
  { head -c $kept good.spxsig && cat good.spxsig; } >hello.txt.spxsig
  both_accept example.pub hello.txt
done
echo more >>hello.txt
both_refuse 1 example.pub hello.txt

# Batches: every leaf of trees that are full, ragged and trivial.
both_accept example.pub b.txt
for batch in example:1 example:4 wide:7; do
  mapfile -t files < <(seq -f leaf-%g "${batch#*:}")
  for file in "${files[@]}"; do echo "$file" >"$file"; done
  succeeds sign -k "${batch%:*}.key" --batch "${files[@]}"
  for file in "${files[@]}"; do both_accept "${batch%:*}.pub" "$file"; done
done
flip_byte leaf-3.spxsig $(($(grep -abm1 '^$' leaf-3.spxsig | tr -d :) + 70))
both_refuse 1 wide.pub leaf-3

# Keyrings: a change of roots, scopes, two signers for kind tar, and both sorts of revocation.
reader 0 keyring example.keyring
stdout_has "$(spxsign inspect --json example.keyring | jq -r .fingerprint)"
both_accept example.keyring hello_1.0_all.deb
both_accept example.keyring b.txt
make_deb other.deb other 1
succeeds sign -k example.key other.deb
both_refuse 3 example.keyring other.deb
succeeds sign -k example.key hello.tar
both_refuse 3 example.keyring hello.tar
succeeds sign -k wide.key --append hello.tar
both_accept example.keyring hello.tar
both_refuse 3 example.keyring retired.txt
succeeds key revoke -k example.key -o example.revocation
cat example.keyring example.revocation >revoking.keyring
both_refuse 3 revoking.keyring b.txt

sed 's/^Signers: tar=2/Signers: tar=3/' example.keyring >edited.keyring
both_refuse 1 edited.keyring b.txt
awk '/^spxsign-keyring:/ { version++ } version != 2' example.keyring >gap.keyring
both_refuse 3 gap.keyring b.txt
head -n $(($(grep -n '^Signature:' example.keyring | tail -n1 | cut -d: -f1) - 1)) example.keyring >short.keyring
both_refuse 3 short.keyring b.txt

# Evidence beside a block, and a chain that passes from format 1 to format 2.
both_accept example.pub proven.txt
both_accept default.pub proven.txt
reader 0 evidence proven.txt.spxsig
equal "$(cat "$stdout")" "$(spxsign inspect --json proven.txt.spxsig | jq -r '.blocks[].evidence[] | "\(.type) \(.size)"')"
both_accept archive.keyring proven.txt
reader 0 openpgp archive.keyring
equal "$(cat "$stdout")" "$(od -An -v -tx1 archive.gpg | tr -d ' \n')"
sed 's/^X-Contact: /Contact: /' archive.keyring >later.keyring
both_refuse 4 later.keyring proven.txt
sed 's/^spxsign-keyring: 2/spxsign-keyring: 1/' archive.keyring >mislabelled.keyring
both_refuse 4 mislabelled.keyring proven.txt
sed '1s/: 1$/: 2/' archive.keyring >needless.keyring
both_refuse 4 needless.keyring proven.txt

# A keyring with a log policy: with the proof, without it, with one witness too few, and with another entry's index.
both_accept logged.keyring logged.txt
bare=$(grep -abo 'spxsign-evidence: ' logged.txt.spxsig | cut -d: -f1)
head -c "$bare" logged.txt.spxsig >bare.spxsig
with_proof() {
  { cat bare.spxsig && printf 'spxsign-evidence: 1\nType: tlog-proof\nData:\n' && base64 -w64 | sed 's/^/ /' && echo; } >logged.txt.spxsig
}
with_proof <logged.tlog-proof
same logged.txt.spxsig "$project/tests/fixtures/logged.txt.spxsig"
# shellcheck disable=SC2016 # These are for sed.
for edit in '$d' 's/^index 2/index 3/'; do
  sed "$edit" logged.tlog-proof | with_proof
  both_refuse 3 logged.keyring logged.txt
done
cp bare.spxsig logged.txt.spxsig
both_refuse 3 logged.keyring logged.txt
both_accept default.pub logged.txt
