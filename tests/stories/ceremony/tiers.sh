#!/bin/bash
# Ceremonies and requests work with every tier that may use them, and refuse the rest.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
needs jq
build 1.0
echo one >one
echo two >two

# crosses PUB KEY_OPTION...: a batch is signed across the gap, and verifies.
crosses() {
  succeeds request create one two --batch -p "$1" -o req "${release[@]}"
  succeeds request sign req -o resp --yes "${@:2}"
  succeeds request apply resp
  succeeds verify -p "$1" --experimental one two
  ((${#release[@]} == 0)) || succeeds repo verify -p "$1" "$archive"
}
split=(--threshold 2 --shares 3 --output . --sheets none --yes)
release=("$archive" --expires 60d)

# The default, and a standard set whose statements carry SHA-512.
for algorithm in SPHINCS-256 SLH-DSA-SHA2-192f; do
  succeeds ceremony new $algorithm -a $algorithm "${split[@]}"
  crosses $algorithm.pub -p $algorithm.pub --share $algorithm.share-1.txt --share $algorithm.share-3.txt
done
grep -aq '^SHA512: ' one.spxsig || fail 'no SHA-512'

# A limited key answers requests and counts them, but is never split.
limited=SPHINCS+-SHA2-128f-q10
make_key limited -a $limited
crosses limited.pub -k limited.key
equal "$(sed -n 's/^Uses: //p' limited.key.uses)" 2
refuses 2 usage ceremony new counted -a $limited "${split[@]}"
refuses 2 usage ceremony reshare -k limited.key "${split[@]}"
refuses 2 usage sign -p limited.pub --share SPHINCS-256.share-1.txt --counter limited.key.uses one
absent limited.share-1.txt

# An imported key has no seed.
make_key standard -a SLH-DSA-SHA2-128f
succeeds key export standard.key -o standard.pem
succeeds key import standard.pem -o imported --no-passphrase
refuses 2 usage ceremony reshare -k imported.key "${split[@]}"
stderr_has 'no seed'

# A research key needs --experimental, and signs no release.
research=SPHINCS+-SHA2-128f-simple
if spxsign params list -q $research; then
  refuses 2 usage ceremony new research -a $research "${split[@]}"
  succeeds ceremony new research -a $research --experimental "${split[@]}"
  refuses 3 experimental request create -p research.pub -o req --experimental "${release[@]}"
  release=()
  crosses research.pub -p research.pub --share research.share-2.txt --share research.share-3.txt
fi
