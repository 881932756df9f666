#!/usr/bin/env bash
# The guide to OpenPGP keys works as printed: certificates in the keyring, and then no OpenPGP at all.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
has_blocks docs/openpgp.md 5
here="s,https://example.org/debian,$mirror,; s,/etc/apt/,$root/etc/apt/,"

ln -s "$archive" debian
make_key root-1
make_key online
succeeds keyring init example.keyring --name example --root root-1.pub
succeeds keyring add example.keyring online.pub
build 1
follow_block docs/openpgp.md 1
new_client
echo "deb $mirror stable main" >"$root/etc/apt/sources.list"
follow_block docs/openpgp.md 2 "$here"
updates_to 1

build 2
gpg --batch --quiet --passphrase '' --quick-generate-key archive-2@example.org ed25519 sign never 2>/dev/null
follow_block docs/openpgp.md 3
updates_to 2

rm -r "$archive"
build 3
follow_block docs/openpgp.md 4
new_client
follow_block docs/openpgp.md 5 "$here"
updates_to 3
installs 3
succeeds apt status
forge
rm "$stable"/{InRelease,Release.gpg}
update_refused altered
rm -r "$stable"/{Release.spxsig,spxsig}
update_refused unsigned
succeeds apt disable "$mirror"
stderr_has 'nothing checks it any more'
