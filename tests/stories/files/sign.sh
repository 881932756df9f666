#!/bin/bash
# sign leaves the file alone and writes a statement that anyone can read, then the signature.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
make_key standard -a SLH-DSA-SHA2-192f
make_deb hello_2.10-3_all.deb hello 2.10-3
cp hello_2.10-3_all.deb original

SOURCE_DATE_EPOCH=1799143200 succeeds sign -k key.key hello_2.10-3_all.deb
same hello_2.10-3_all.deb original
cat >statement <<END
spxsign-signature: 1
Algorithm: SPHINCS-256
Key: $(fingerprint key)
Kind: deb
Name: hello_2.10-3_all.deb
Size: $(stat -c %s original)
SHA256: $(sha256sum <original | cut -c-64)
Package: hello
Version: 2.10-3
Architecture: all
Created: 2027-01-05T10:00:00Z
Length: 41000

END
head -c -41000 hello_2.10-3_all.deb.spxsig >found
same found statement

# What follows is the bare scheme's signature of exactly that text.
tail -c 41000 hello_2.10-3_all.deb.spxsig >bare.sig
succeeds key export key.pub --format raw -o bare.pub
succeeds raw verify -a SPHINCS-256 --public bare.pub -s bare.sig statement

# The larger standard sets add SHA-512, and are hedged unless told not to be.
mkdir folder
echo notes >folder/notes.txt
export SOURCE_DATE_EPOCH=1799143200
for name in first second; do
  succeeds sign -k standard.key folder/notes.txt -o "$name.hedged"
  succeeds sign -k standard.key folder/notes.txt -o "$name.fixed" --deterministic
done
grep -aqx "SHA512: $(sha512sum <folder/notes.txt | cut -c-128)" first.hedged
grep -aqx 'Name: notes.txt' first.hedged
same first.fixed second.fixed
! cmp -s first.hedged second.hedged || fail 'two hedged signatures are the same'
succeeds sign -k standard.key folder/notes.txt -o once.fixed --deterministic --no-redundancy
same first.fixed once.fixed
SPXSIGN_BACKEND=portable succeeds sign -k standard.key folder/notes.txt -o portable.fixed --deterministic
same first.fixed portable.fixed
unset SOURCE_DATE_EPOCH

succeeds sign -k key.key folder/notes.txt --name NOTES --comment '100% checked ' --json
json_is '[.file, .signature, .key]' "[\"folder/notes.txt\",\"folder/notes.txt.spxsig\",\"$(fingerprint key)\"]"
grep -aqx 'Name: NOTES' folder/notes.txt.spxsig
grep -aqx 'Comment: 100%25 checked%20' folder/notes.txt.spxsig
for name in a/b ''; do
  refuses 2 usage sign -k key.key folder/notes.txt --name "$name"
done
refuses 2 usage sign -k key.key folder/notes.txt --comment ''
refuses 2 usage sign -k key.key original statement -o one.spxsig

# The output replaces only a signature: never an input, a key, or the first of `-o *.deb`.
cp standard.key saved.key
refuses 2 usage sign -k key.key original -o original
refuses 2 usage sign -k key.key original -o key.key
refuses 2 usage sign -k key.key original -o standard.key
refuses 2 usage sign -k key.key original -o key.pub
refuses 2 usage sign -k key.key -o hello_2.10-3_all.deb original
succeeds sign -k key.key original -o first.hedged
same standard.key saved.key
same hello_2.10-3_all.deb original

# Every operand is tried. Signing a whole folder again skips the signatures of the first time.
: >empty
fails 4 sign -k key.key missing folder empty --json
json_is 'map([.file, .reason])' '[["missing","unreadable"],["folder","unreadable"],["empty","ok"]]' --slurp
succeeds verify -p key.pub empty
succeeds sign -k key.key folder/*
absent folder/notes.txt.spxsig.spxsig

KEY_TEXT=$(cat key.key) succeeds sign -k env:KEY_TEXT original
succeeds verify -p key.pub original
refuses 4 unreadable sign -k env:KEY_TEXT original
refuses 2 usage sign -k "$(cat key.key)" original
stderr_lacks Secret
