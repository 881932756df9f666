#!/bin/bash
# A company countersigns an archive that it does not run, and serves the signatures from elsewhere.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
signatures=$PWD/www/signatures
countersign=(repo sign -k publisher.key --expires 7d --output "$signatures" --openpgp-keyring)

build 1.0
save old
build 2.0
save current

# The archive's own signature is checked first, against a keyring in either form.
gpg --armor --export >archive.asc
gpg --batch --quiet --passphrase '' --quick-generate-key other@example.org ed25519 sign never 2>/dev/null
gpg --export other@example.org >other.gpg
refuses 3 unknown "${countersign[@]}" other.gpg "$archive"
sed -i 's/^Origin: .*/Origin: Forged/' "$stable"/{InRelease,Release}
refuses 1 invalid "${countersign[@]}" archive.asc "$archive"
rm "$stable/InRelease"
refuses 1 invalid "${countersign[@]}" archive.asc "$archive"
rm "$stable/Release.gpg"
refuses 3 unsigned "${countersign[@]}" archive.asc "$archive"
absent "$signatures"
restore current
succeeds "${countersign[@]}" archive.asc "$archive"
rm "$stable/InRelease"
succeeds "${countersign[@]}" openpgp.gpg "$archive"
absent "$stable/Release.spxsig"
succeeds repo verify -p publisher.pub --signatures "$signatures" "$archive"

# The archive cannot get an old release countersigned, nor another one of the same date.
restore old
refuses 3 rollback "${countersign[@]}" openpgp.gpg "$archive"
DATE=$last_date build 2.1
refuses 3 conflict "${countersign[@]}" openpgp.gpg "$archive"
DATE=$(($(date +%s) + 3600)) build 2.2
refuses 3 future "${countersign[@]}" openpgp.gpg "$archive"

# Nor does it get through while the record of the last one is damaged.
restore old
record=$signatures/dists/stable/Release.spxsig
cp "$record" record.good
truncate -s 1000 "$record"
refuses 4 unreadable "${countersign[@]}" openpgp.gpg "$archive"
cp record.good "$record"

restore current
new_client
add_source_line "$mirror"
enrol "$mirror" --signatures "${mirror%/*}/signatures" --grace 1h

# Grace needs old lists to keep.
build 3.0
save lagging
update_refused altered
restore current
updates_to 2.0

# While the countersignature lags, the old lists stay and the new release is not taken.
restore lagging
updates_to 2.0
stderr_has 'W: '
stderr_has 'keeps the old lists'
rm "$stable/InRelease"
update_refused altered

# Grace covers an older release too, and runs from the first update that it covered.
restore old
cp -r "$signatures" signatures.good
rm -r "$signatures"
succeeds "${countersign[@]}" openpgp.gpg "$archive"
updates_to 2.0
stderr_has 'the mirror is behind'
rm -r "$signatures"
mv signatures.good "$signatures"
restore lagging
succeeds apt enable "$mirror" --trust example --origin Example --signatures "file:$signatures" --grace 1s
sleep 2
update_refused altered
succeeds "${countersign[@]}" openpgp.gpg "$archive"
updates_to 3.0
stderr_lacks 'W: '
installs 3.0
succeeds apt enable "$mirror" --trust example --origin Example --signatures "file:$signatures" --grace 1h
build 4.0
updates_to 3.0

# A release that lists nothing by a strong digest is not worth a signature.
mkdir weak
printf '%s\n' 'Origin: Example' 'Suite: weak' "Date: $(date -Ru)" 'MD5Sum:' " $(md5sum </dev/null | cut -c-32) 0 Packages" >weak/Release
refuses 4 malformed repo sign -k publisher.key --expires 1d --output weak-signatures weak/Release
stderr_has 'would cover nothing'
