#!/bin/bash
# A scripted ceremony, and the life of its shares: tested, used, mixed up, made anew, and turned into a key file.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs jq iconv

quick=(-a SLH-DSA-SHA2-128f --sheets none --yes)
# given FOLDER NUMBER...: sets $given to the --share options for those shares of the key "root".
given() {
  given=()
  local number
  for number in "${@:2}"; do given+=(--share "$1/root.share-$number.txt"); done
}
share_in() { sed -n 's/^Share: //p' "$1"; }

refuses 2 usage ceremony new root --threshold 3 --shares 5 --output out
stderr_has '--yes'
succeeds ceremony new root --threshold 3 --shares 5 --output out --label 'the root' "${quick[@]}" --json
json_is '[.fingerprint, .threshold, .shares]' "[\"$(fingerprint out/root)\",3,5]"
equal "$(cd out && echo .[!.]* *)" ".[!.]* root.pub root.revocation $(echo root.share-{1..5}.txt) root.transcript.txt"
equal "$(stat -c %a out out/root.share-1.txt out/root.revocation | xargs)" '700 600 600'
exits 1 grep -l MS13 out/root.{pub,revocation,transcript.txt} "$stdout" "$stderr"
refuses 4 exists ceremony new root --threshold 2 --shares 2 --output out "${quick[@]}"

# The transcript names the program and every file, and cannot be changed.
succeeds ceremony verify -p out/root.pub out/root.transcript.txt
stdout_has "$(sha256sum <"$SPXSIGN" | cut -c-64)"
equal "$(grep -c 'as the ceremony wrote it' "$stdout")" 7
(cd out && sed -n 's/^Output: //p' root.transcript.txt | sha256sum --quiet --check)
sed 's/^Holder: holder 2/Holder: holder 9/' out/root.transcript.txt >changed.txt
refuses 1 invalid ceremony verify -p out/root.pub changed.txt
cp -r out copy
echo >>copy/root.share-2.txt
refuses 1 altered ceremony verify -p out/root.pub copy/root.transcript.txt

# One share alone, a quorum, and all of them.
for numbers in '4' '5 1 3' '1 2 3 4 5'; do
  # shellcheck disable=SC2086
  given out $numbers
  succeeds ceremony check -p out/root.pub "${given[@]}"
done
stdout_has 'these 5 shares give key'

# Shares sign wherever a key does, and the revocation is ready for use.
echo contents >file
given out 2 4 5
succeeds sign -p out/root.pub "${given[@]}" file
succeeds trust add --yes out/root.pub
succeeds verify file
succeeds trust update out/root.revocation
refuses 3 revoked verify file

# Files as people bring them.
share=$(share_in out/root.share-1.txt)
sed 's/$/\r/' out/root.share-1.txt | iconv -t UTF-16 >messy-1
{ printf 'Here it is:\n\n' && sed 's/^/    /' out/root.share-1.txt && echo Regards; } >messy-2
tr '\n' ' ' <out/root.share-1.txt >messy-3
printf '\xef\xbb\xbf%s' "${share,,}" | sed 's/0/o/g; s/8/b/g' >messy-4
fold -w 20 <<<"$share" | sed 's/..../&-/g; s/$/\r/' >messy-5
printf 'QR-Code:%s\nscanned 1 barcode symbols\n' "$share" >messy-6
given out 2 3
for messy in messy-*; do succeeds ceremony check -p out/root.pub --share "$messy" "${given[@]}"; done
succeeds ceremony check -p out/root.pub --share - <messy-4

# refused_as TEXT ARGUMENT...: checking fails with that message, and gives nothing of the share away.
refused_as() {
  refuses 4 shares ceremony check -p out/root.pub "${@:2}"
  stderr_has "$1"
  stderr_lacks "${share:28:4} "
  stderr_lacks "${share:24:8}"
}
echo "${share:0:29}$(tr 'A-Z0-9' 'Q' <<<"${share:29:1}" | sed "s/${share:29:1}/P/")${share:30}" >typo
refused_as 'typo: the share has 1 wrong character, in group 8' --share typo
echo "N${share:1}" >typo
refused_as 'in group 1' --share typo
{ echo MS13 && head -c 60000 /dev/zero | tr '\0' '\n' && echo .; } >endless
refused_as 'has 4 characters' --share endless
refused_as 'too few shares: 2 of the 3' "${given[@]}"
refused_as 'messy-4: share 1 is repeated' --share out/root.share-1.txt --share messy-4
refuses 4 malformed ceremony check -p out/root.pub --share out/root.pub
stderr_has 'is a public key, not a share'
echo '<html>404</html>' >page
refuses 4 malformed ceremony check -p out/root.pub --share page
sed 's/^spxsign-share: 1/spxsign-share: 2/' out/root.share-1.txt >newer
refuses 4 unsupported ceremony check -p out/root.pub --share newer
refuses 2 usage ceremony check -p out/root.pub

# A new set is of the same key. The old one stays valid, but the two do not mix.
given out 1 2 3
succeeds ceremony reshare -p out/root.pub "${given[@]}" --threshold 2 --shares 3 --output new --sheets none --yes
stderr_has 'stay valid'
same out/root.pub new/root.pub
succeeds ceremony check -p out/root.pub "${given[@]}"
refused_as 'mixed sets' --share out/root.share-1.txt --share new/root.share-2.txt

# Shares of another key, with and without the lines that say so.
succeeds ceremony new root --threshold 2 --shares 2 --output other --rehearse "${quick[@]}"
stderr_has 'losing one loses the key'
refused_as 'is a share of key' --share other/root.share-1.txt
share_in other/root.share-1.txt >bare-1
share_in other/root.share-2.txt >bare-2
refused_as 'the shares do not give key' --share bare-1 --share bare-2
refuses 3 unknown ceremony verify -p out/root.pub other/root.transcript.txt

# A key file comes back, even from paper alone.
given new 3 1
succeeds ceremony recover -p out/root.pub "${given[@]}" -o back.key --no-passphrase
succeeds sign -k back.key file
refuses 4 exists ceremony recover -p out/root.pub "${given[@]}" -o back.key --no-passphrase
typed=$(fingerprint out/root | sed 's/......../\U& /g')
succeeds ceremony recover -a slh-dsa-sha2-128f --fingerprint "$typed" "${given[@]}" -o paper.key --no-passphrase
equal "$(fingerprint paper)" "$(fingerprint out/root)"
refuses 4 shares ceremony recover --fingerprint "$typed" "${given[@]}" -o wrong.key --no-passphrase
absent wrong.key
refuses 4 unwritable ceremony recover -p out/root.pub -o unmounted/back.key --no-passphrase

# A rehearsal's key stays one, however it is recovered.
succeeds ceremony recover -a SLH-DSA-SHA2-128f --fingerprint "$(fingerprint other/root)" --share bare-1 --share bare-2 \
  -o practice.key --no-passphrase
for rehearsed in other/root.pub practice.pub; do
  refuses 3 rehearsal trust add --yes "$rehearsed"
  refuses 3 rehearsal keyring init ring --name example --root "$rehearsed"
done

# A key from keygen gets a paper backup beside it.
make_key online -a SLH-DSA-SHA2-128f
succeeds ceremony reshare -k online.key --threshold 2 --shares 3 --output . --sheets none --yes
succeeds ceremony check -p online.pub --share online.share-1.txt --share online.share-3.txt
mkdir taken
cp paper.pub taken/online.pub
refuses 4 exists ceremony reshare -k online.key --threshold 2 --shares 3 --output taken --yes
rm taken/online.pub
cp out/root.revocation taken/online.revocation
refuses 4 exists ceremony reshare -k online.key --threshold 2 --shares 3 --output taken --yes
cp online.revocation taken/
succeeds ceremony reshare -k online.key --threshold 2 --shares 3 --output taken --sheets none --yes

# What cannot be done is refused before anything is written.
for name in a:b a/b 'a?' .hidden NUL com1.x $'a\nb' ''; do
  refuses 2 usage ceremony new "$name" --threshold 2 --shares 3 --output none --yes
done
for split in '1 3' '10 12' '3 2' '2 32'; do
  refuses 2 usage ceremony new root --threshold "${split% *}" --shares "${split#* }" --output none --yes
done
for option in --by-hand --holder=one --sheets=docx; do
  refuses 2 usage ceremony new root --threshold 2 --shares 3 --output none --yes "$option"
done
absent none

# A full disk after the shares are written: nothing is left, and the next run works.
(ulimit -f 16 && refuses 4 unwritable ceremony new root --threshold 2 --shares 3 --output full "${quick[@]}")
equal "$(ls -A full)" ''
succeeds ceremony new root --threshold 2 --shares 3 --output full "${quick[@]}"
