#!/bin/bash
# The wrong file is called what it is, and a secret key in the wrong place is never quoted.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
make_key other
echo text >file
succeeds sign -k key.key file
succeeds key revoke -k other.key -o revocation
succeeds ceremony new root --threshold 2 --shares 2 --output out --sheets none --yes
make_deb package.deb hello 1
: >empty
printf '<!DOCTYPE HTML>\r\n<html><body>404 Not Found</body></html>\r\n' >page
printf '%s\n' '<?xml version="1.0"?>' '<Error><Code>AccessDenied</Code></Error>' >bucket
printf '%s\n' '-----BEGIN PGP SIGNATURE-----' '' AAAA '-----END PGP SIGNATURE-----' >openpgp.asc
printf '\x89\x02\x33\x04\x00\x01\x0a' >openpgp.sig
printf '%s\n' '-----BEGIN PGP PUBLIC KEY BLOCK-----' '' AAAA >openpgp.key
printf '%s\n' 'untrusted comment: signature' AAAA 'trusted comment: timestamp' AAAA >minisig
printf '%s\n' 'version https://git-lfs.github.com/spec/v1' 'size 41000' >pointer
declare -A called=(
  [empty]='is empty' [page]='an HTML page' [bucket]='an XML page' [openpgp.asc]='an OpenPGP signature'
  [openpgp.sig]='OpenPGP signature' [openpgp.key]='an OpenPGP public key' [minisig]='a minisign signature'
  [pointer]='a Git LFS pointer' [package.deb]='a Debian package' [key.key]='a secret key' [key.pub]='a public key'
  [file.spxsig]='a signature' [out/root.share-1.txt]='a share'
)
secret=$(sed -n '/^Secret:/{n;s/ //p}' key.key)
share=$(sed -n 's/^Share: //p' out/root.share-1.txt)

# names_each STATUS RIGHT_FILE ARGUMENT...: puts each of the others in the place of "brought".
names_each() {
  local file
  for file in "${!called[@]}"; do
    [[ $file != "$2" ]] || continue
    cp "$file" brought
    fails "$1" "${@:3}"
    [[ $(<"$stderr") == *"brought: "*"${called[$file]}"*hint:* ]] || fail "$file is not named by: ${*:3}"
    [[ $(<"$stderr") != *@("$secret"|"$share")* ]] || fail "a secret is shown by: ${*:3}"
  done
}
names_each 1 file.spxsig verify -p key.pub file -s brought
names_each 4 key.pub verify -p brought file
names_each 4 key.pub trust add brought
names_each 4 '' trust update brought
names_each 4 key.key sign -k brought file
names_each 4 out/root.share-1.txt ceremony check -p out/root.pub --share brought
names_each 4 '' request sign brought -k key.key -o response --yes
names_each 4 '' request apply brought
absent "$SPXSIGN_STORE"

refuses 4 malformed trust add revocation
stderr_has 'trust update'
cp page SHA256SUMS
succeeds sign -k key.key SHA256SUMS
refuses 4 malformed verify -p key.pub --check SHA256SUMS
stderr_has 'an HTML page'
cp page download.deb
cp page download.tar.gz
for download in download.*; do
  refuses 4 damaged sign -k key.key "$download"
  stderr_has 'an HTML page'
done

# People name the signature where its file belongs.
refuses 3 unsigned verify -p key.pub file.spxsig
stderr_has 'name the signed file'

# A binary signature does not survive being treated as text.
sed 's/$/\r/' file.spxsig >converted
refuses 1 garbled verify -p key.pub file -s converted
stderr_has 'line ends were converted'
iconv -f LATIN1 -t UTF-16 file.spxsig >redirected
refuses 1 garbled verify -p key.pub file -s redirected
stderr_has --armor
# With a fixed key and date the bytes are always the same, and have some for each of these tools to spoil.
fixed=$project/tests/fixtures/default
SOURCE_DATE_EPOCH=1 succeeds sign -k "$fixed.key" --deterministic file -o whole
succeeds verify -p "$fixed.pub" file -s whole
for byte in '\r' '\0'; do
  tr -d "$byte" <whole >shortened
  refuses 1 garbled verify -p "$fixed.pub" file -s shortened
  stderr_has 'in binary mode'
done
iconv -f LATIN1 -t UTF-8 whole >recoded
refuses 1 invalid verify -p "$fixed.pub" file -s recoded
