#!/bin/bash
# Packages and releases are signed across an air gap, and whatever changes on the way is refused.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
needs jq iconv tar

make_key offline -a SLH-DSA-SHA2-128f
make_key stranger -a SLH-DSA-SHA2-128f
mkdir stick pool
make_deb pool/demo_1:1.0_all.deb demo 1:1.0
tar -cf pool/source.tar offline.pub
odd=pool/$'notes \e[2J\n?*\xff'
echo notes >"$odd"
files=(pool/demo_1:1.0_all.deb pool/source.tar "$odd")

ask() { succeeds request create -p offline.pub -o stick/req "$@"; }
answer() { succeeds request sign stick/req -k offline.key -o stick/resp --yes "$@"; }
# reseal: what someone who changes a request on purpose would do about its checksum.
reseal() {
  sed -i '/^Checksum: /d' stick/req
  echo "Checksum: $(sha256sum <stick/req | cut -c-64)" >stick/checksum
  cat stick/checksum >>stick/req
}

# Both sides show one code. In a folder, the files get names that FAT takes.
succeeds request create "${files[@]}" -p offline.pub -o stick --comment 'built nightly' --expires 30d --json
code=$(jq -r .code "$stdout")
refuses 2 usage request sign "stick/$code.request" -k offline.key -o stick
stderr_has '--yes'
succeeds request sign "stick/$code.request" -k offline.key -o stick --yes --code "${code^^}"
for shown in "Code:    $code" 'Version: 1:1.0' 'Comment: built nightly' 'Name: notes \x1b[2J\x0a' \
  "SHA256: $(sha256sum <pool/source.tar | cut -c-64)"; do
  stderr_has "$shown"
done
equal "$(cd stick && echo *)" "$code.request $code.response"
(cd / && succeeds request apply "$OLDPWD/stick/$code.response")
succeeds verify -p offline.pub "${files[@]}"
succeeds verify -p offline.pub --expect Package=demo "${files[0]}"
refuses 3 expired verify -p offline.pub --at 31d "${files[0]}"
rm pool/*.spxsig

# A request that was changed: by accident, then on purpose.
ask "${files[@]}" --json
code=$(jq -r .code "$stdout")
cp stick/req honest
sed -i 's/^Version: .*/Version: 9/' stick/req
refuses 1 altered request sign stick/req -k offline.key -o stick/resp --yes
reseal
refuses 1 altered request sign stick/req -k offline.key -o stick/resp --yes --code "$code"
absent stick/resp
answer
stderr_lacks "$code"
refuses 3 unexpected request apply stick/resp
sed -i "s/^Request: .*/Request: $(sed -n 's/^Checksum: //p' honest)/" stick/resp
refuses 1 invalid request apply stick/resp

# The offline side signs no other kind this way, no package as a plain file, and no path.
for edit in 's/^Kind: tar/Kind: '{keyring,revocation,release,batch,transcript}/ 's/^Name: source.tar/Name: source.deb/'; do
  sed "$edit" honest >stick/req
  reseal
  refuses 3 kind request sign stick/req -k offline.key -o stick/resp --yes
done
sed 's|^Name: source.tar|Name: ../source.tar|' honest >stick/req
reseal
refuses 4 malformed request sign stick/req -k offline.key -o stick/resp --yes
refuses 3 unexpected request sign honest -k stranger.key -o stick/resp --yes
refuses 4 exists request sign honest -k offline.key -o offline.key --yes
refuses 4 malformed request apply honest
stderr_has 'is a request, not a response'

# A response that was changed, or cut short. Files survive the trip through another system.
sed 's/$/\r/' honest | iconv -t UTF-16 >stick/req
answer --code "$code"
sed 's/^Created: 2/Created: 3/' stick/resp >changed
refuses 1 invalid request apply changed
head -c 30000 stick/resp >changed
refuses 4 malformed request apply changed
equal "$(find pool -name '*.spxsig')" ''

# A file that changed since gets no signature, and the others do.
cp pool/source.tar kept
flip_byte pool/source.tar 600
sed 's/^/  /; s/$/\r/' stick/resp >indented
refuses 1 altered request apply indented
absent pool/source.tar.spxsig
succeeds verify -p offline.pub "${files[0]}" "$odd"

# Another job applies it, in another folder, and adds to what is there.
cp kept pool/source.tar
succeeds sign -k stranger.key pool/source.tar
ask pool/source.tar --append --armor --pending records
answer
mkdir moved
cp -r pool moved/
refuses 3 unexpected request apply stick/resp
mkdir swapped
cp "$project"/tests/fixtures/pending/*.pending "swapped/$(basename records/*.pending)"
refuses 3 unexpected request apply stick/resp --pending swapped
succeeds request apply stick/resp --pending records -C moved
for key in offline stranger; do succeeds verify -p $key.pub moved/pool/source.tar; done
grep -q 'BEGIN SPXSIGN' moved/pool/source.tar.spxsig || fail 'not armored'

# One bad operand, and there is no request.
rm stick/req
head -c 300 "${files[0]}" >cut.deb
refuses 4 damaged request create -p offline.pub -o stick/req cut.deb pool/source.tar
refuses 2 usage request create -p offline.pub -o stick/req -
exits 2 env -u HOME spxsign request create -p offline.pub -o stick/req pool/source.tar
stderr_has '--pending'
absent stick/req

# A stick that is not there costs a limited key nothing.
make_key limited -a SPHINCS+-SHA2-128f-q10
succeeds request create -p limited.pub -o stick/req pool/source.tar
for place in unmounted/ unmounted/resp; do
  refuses 4 unwritable request sign stick/req -k limited.key -o $place --yes
done
succeeds key uses limited.key --json
json_is .uses 0

# No field of a release escapes the operator, however it is laid out.
mkdir -p folded/dists/folded
printf '%s\n' 'Suite: folded' "Date: $(date -Ru)" 'Label: ends with:' 'NotAutomatic:' ' yes' 'Description: one' ' two' \
  'SHA256:' " $(sha256sum </dev/null | cut -c-64) 0 Packages" >folded/dists/folded/Release
touch folded/dists/folded/Packages
ask folded --expires 60d
answer
for shown in 'Label: ends with:' 'NotAutomatic: yes' ' two' 'and the digests of 1 file'; do stderr_has "| $shown"; done
stderr_lacks ' 0 Packages'

# 5,000 files and a release make a small request and two signatures.
mkdir many
(cd many && seq 5000 | split -l 1 -a 4)
find many -type f >list
build 1.0
refuses 2 usage request create -p offline.pub -o stick/req "$archive"
stderr_has 'no Valid-Until'
ask --batch --files-from list "$archive" --expires 60d
answer --json
json_is '[.files, .releases, .signatures]' '[5000,1,2]'
stderr_has '| Suite: stable'
(($(stat -c %s stick/req) < 600000 && $(stat -c %s stick/resp) < 50000)) || fail 'too much crosses the gap'
succeeds request apply stick/resp
succeeds verify -p offline.pub --files-from list
succeeds repo verify -p offline.pub "$archive"

# Without --batch they could be too many to carry.
make_key large
refuses 4 limit request create -p large.pub -o stick/req --files-from list
stderr_has '--batch'

# A release that has moved on keeps the signature that it had.
ask "$stable/InRelease" --expires 60d
answer
cp "$stable/Release.spxsig" before
build 2.0
refuses 1 altered request apply stick/resp
same before "$stable/Release.spxsig"
