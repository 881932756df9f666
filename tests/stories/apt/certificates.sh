#!/bin/bash
# OpenPGP certificates travel in the keyring: roots approve them, and apt checks releases with them.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
for name in first second; do make_certificate $name; done
start_ring
approve ring root-1
build 1.0
sign_with publisher --keyring ring
enrolled_client
updates_to 1.0
kept=$(certificate_file ring)
absent "$kept"

# Only certificates get in, however they were saved.
gpg --export-secret-keys first@ >secret.gpg
gpg --armor --export-secret-keys first@ | cat <(gpg --armor --export second@) - >secret.asc
: >empty.gpg
head -c 100 first.gpg >short.gpg
for bad in secret.gpg secret.asc empty.gpg short.gpg "$GNUPGHOME/pubring.kbx" publisher.pub; do
  refuses 4 malformed keyring set ring --openpgp "$bad"
done
gpg --batch --quiet --passphrase '' --quick-add-key "$(certificate_fingerprint first)" rsa2048 sign never
gpg --export first@ >newer.gpg
refuses 2 usage keyring set ring --openpgp first.gpg --openpgp newer.gpg
absent ring.draft
mv newer.gpg first.gpg
gpg --armor --export first@ | sed 's/$/\r/' | iconv -t UTF-16 >first.asc
succeeds keyring set ring --openpgp first.asc --openpgp first.gpg
stderr_has 'spxsign 0.1.0 cannot read'
approve ring root-1
mapfile -t keys < <(gpg --show-keys --with-colons first.gpg | awk -F: '$1 == "fpr" { print $10 }')
stderr_has "Adds the OpenPGP certificate ${keys[0]} with the subkeys ${keys[1]}, named \"<first@example.org>\""

# The publisher hears of a release that would not pass under them, from a hook's files too.
build 2.0
refuses 3 unknown repo sign --strict -k publisher.key --keyring ring --expires 60d "$archive"
stderr_has 'clients that take their OpenPGP certificates from the keyring will refuse it'
for file in Release InRelease; do cp "$stable/$file" "$stable/$file.new"; done
refuses 3 unknown repo sign --strict -k publisher.key --keyring ring --expires 60d "$stable/Release.new"
rm "$stable/InRelease.new"
succeeds repo sign --strict -k publisher.key --keyring ring --expires 60d "$stable/Release.new"
stderr_has "not checked against the keyring's OpenPGP certificates"
rm "$stable/Release.new"
sign_with publisher --keyring ring
stderr_has 'none of those certificates has signed it'

# A client that was enrolled before goes on as it was, and is told that it could do better.
updates_to 2.0
succeeds --json apt status
json_is .uses_certificates false
stderr_has "does not use the OpenPGP certificates in its keyring"
enrol "$mirror"
stdout_has "at $kept, from $openpgp_keyring"
same "$kept" first.gpg
succeeds --json apt status
json_is .uses_certificates true
stderr_lacks 'does not use'
use_certificate first
build 3.0
rm "$stable/InRelease"
sign_with publisher --strict
updates_to 3.0
rm "$stable/Release.gpg"
refuses 3 unsigned repo sign --strict -k publisher.key --expires 60d "$archive"

# The new certificate and the first release under it arrive in one update, and the old one stops counting.
succeeds keyring set ring --openpgp second.gpg
approve ring root-1
stderr_has "Removes the OpenPGP certificate ${keys[0]}"
stderr_lacks 0.1.0
use_certificate second
build 4.0
sign_with publisher --keyring ring --strict
updates_to 4.0
installs 4.0
save current
use_certificate first
build 5.0
sign_with publisher
stays_at 4.0
fails 3 apt status
use_certificate second
build 6.0
sign_with publisher
updates_to 6.0

# They count for this source alone.
archive=$PWD/www/other build 1.0 other
echo "deb ${mirror%/*}/other stable main" >"$root/etc/apt/sources.list.d/other.list"
exits 100 apt-get update
equal "$(candidate other)" ''
rm "$root/etc/apt/sources.list.d/other.list"

# The file stays behind, so the source goes on without spxsign.
succeeds apt disable "$mirror"
build 7.0
updates_to 7.0
sign_with publisher

# A vendor's package names the file before it exists, and ships a keyring from before the certificates.
sed '/^spxsign-keyring: 2/,$d' ring >shipped
vendor_client shipped
echo "deb [signed-by=$kept] spx+$mirror stable main" >"$root/etc/apt/sources.list"
absent "$kept"
updates_to 7.0

# Every entry of the suite changes together, in either syntax, and a key that stood in the field is not lost.
new_client
sources=$root/etc/apt/sources.list.d/example.sources
echo "deb-src $mirror stable main" >"$root/etc/apt/sources.list"
{
  printf '%s\n' 'Types: deb' "URIs: $mirror" 'Signed-By:'
  gpg --armor --export first@ | sed 's/^$/./; s/^/ /'
  printf '%s\n' 'Suites: stable' 'Components: main'
} >"$sources"
enrol "$mirror"
equal "$(grep -c '^# -----.*PGP PUBLIC KEY' "$sources")" 2
updates_to 7.0
cp -a "$root/etc" etc.enrolled
enrol "$mirror"
diff -r etc.enrolled "$root/etc" >&2 || fail 'enrolling again changed something'

# What is not ours to change is asked for.
for option in --no-edit ''; do
  new_client
  printf '%s\n' 'Types: deb' "URIs: $mirror ${mirror%/*}/other" 'Suites: stable' 'Components: main' >"$sources"
  enrol "$mirror" $option
  stderr_has "only once its Signed-By is $kept"
  equal "$(grep -c Signed-By "$sources")" 0
  present "$kept"
done
stderr_has "shares that option with ${mirror%/*}/other stable"

# Without certificates the keyring is in format 1 again, and clients keep the last ones.
enrolled_client
succeeds keyring set ring --openpgp none
approve ring root-1
stderr_has 'clients keep the OpenPGP certificates that they got last'
build 8.0
sign_with publisher --keyring ring --strict
equal "$(sed -n 's/^spxsign-keyring: //p' "$stable/Release.keyring" | xargs)" '1 1'
updates_to 8.0
