#!/bin/bash
# A signature holds for one name and one kind, so that an old or other file cannot stand in for the wanted one.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
succeeds trust add key.pub
# copy FROM TO: with its signature.
copy() { cp "$1" "$2" && cp "$1.spxsig" "$2.spxsig"; }

echo old >tool-1.0.bin
succeeds sign -k key.key tool-1.0.bin
mkdir mirror
copy tool-1.0.bin mirror/tool-1.0.bin
succeeds verify mirror/tool-1.0.bin
copy tool-1.0.bin tool-2.0.bin
refuses 3 name verify tool-2.0.bin
stderr_has 'was signed as "tool-1.0.bin", but is named "tool-2.0.bin"'
succeeds verify tool-2.0.bin --any-name
succeeds verify tool-2.0.bin --expect Name=tool-1.0.bin
refuses 3 unexpected verify tool-2.0.bin --expect Name=tool-2.0.bin
refuses 3 unexpected verify tool-1.0.bin --expect Package=tool
succeeds verify tool-1.0.bin --expect size=4 --expect Algorithm=SPHINCS-256

# A pool drops the epoch from the name, and apt's cache keeps it.
make_deb hello_2.10-3_all.deb hello 1:2.10-3
succeeds sign -k key.key hello_2.10-3_all.deb
copy hello_2.10-3_all.deb 'hello_1%3a2.10-3_all.deb'
succeeds verify 'hello_1%3a2.10-3_all.deb' --json
json_is '[.package, .version, .architecture]' '["hello","1:2.10-3","all"]'
succeeds verify hello_2.10-3_all.deb
stdout_has '; package hello 1:2.10-3'
copy hello_2.10-3_all.deb 'hello_2%3a2.10-3_all.deb'
refuses 3 name verify 'hello_2%3a2.10-3_all.deb'

copy hello_2.10-3_all.deb download.deb
refuses 3 name verify download.deb --expect Package=hello
succeeds verify download.deb --expect Package=hello --expect Version=1:2.10-3
refuses 3 unexpected verify download.deb --expect Package=hello --expect Version=2.10-3
refuses 3 unexpected verify download.deb --any-name --expect Architecture=amd64

# The verifier judges the kind itself, by name and by magic.
for name in tool.deb tool.udeb tool.ddeb tool.tar.gz; do
  copy tool-1.0.bin "$name"
  refuses 3 kind verify "$name" --any-name
done
cp hello_2.10-3_all.deb disguised.txt
succeeds sign -k key.key disguised.txt
succeeds verify disguised.txt --expect Kind=deb

# The signature of a revocation passes for no file.
succeeds key revoke -k key.key -o revocation
sed -n '/^Signature:/,$s/^ //p' revocation | base64 -d >revocation.spxsig
grep -aqx 'Kind: revocation' revocation.spxsig
size=$(sed -n 's/^Size: //p' revocation.spxsig)
head -c "$size" revocation >signed-part
grep -aqx "SHA256: $(sha256sum <signed-part | cut -c-64)" revocation.spxsig
refuses 3 kind verify signed-part -s revocation.spxsig --any-name
