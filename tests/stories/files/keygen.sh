#!/bin/bash
# keygen writes a key pair, prints its fingerprint, and never overwrites.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key release --label 'Release key'
equal "$(cat "$stdout")" "$(fingerprint release)"
equal "$(stat -c %a release.key release.pub | xargs)" '600 644'
equal "$(head -qn1 release.key release.pub | xargs)" 'spxsign-secret-key: 1 spxsign-public-key: 1'
grep -qx 'Algorithm: SPHINCS-256' release.pub
grep -qx 'Label: Release key' release.pub

# The fingerprint is the SHA-256 of the algorithm's name, a zero byte and the bare key.
sed -n 's/^ //p' release.pub | base64 -d >bare
equal "$(stat -c %s bare)" 1056
equal "$(printf 'SPHINCS-256\0' | cat - bare | sha256sum)" "$(fingerprint release)  -"

# Either half is enough to stop it, and so is a link that leads nowhere.
cp release.key saved.key
refuses 4 exists keygen release --no-passphrase
refuses 4 exists keygen release.key --no-passphrase
same release.key saved.key
touch half.pub
refuses 4 exists keygen half --no-passphrase
absent half.key
ln -s elsewhere dangling.pub
refuses 4 exists keygen dangling --no-passphrase
absent dangling.key
absent elsewhere

(umask 0 && make_key open)
equal "$(stat -c %a open.key)" 600
[[ $(fingerprint open) != "$(fingerprint release)" ]] || fail 'two keys are the same'

succeeds keygen standard -a slh-dsa-sha2-128F --no-passphrase --json
json_is '[.file, .ok, .reason, .public, .algorithm]' '["standard.key",true,"ok","standard.pub","SLH-DSA-SHA2-128f"]'
json_is .fingerprint "$(fingerprint standard)"

refuses 2 usage keygen typo -a SLH-DSA-SHA2-128 --no-passphrase
stderr_has 'did you mean SLH-DSA-SHA2-128'
refuses 2 usage keygen --no-passphrase
refuses 2 usage keygen - --no-passphrase
refuses 4 unwritable keygen missing/key --no-passphrase

# Without a terminal it names the options instead of waiting, and never picks "no passphrase" itself.
refuses 2 usage keygen unattended
stderr_has '--passphrase-file'
absent unattended.key
