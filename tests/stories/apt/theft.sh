#!/bin/bash
# An online key is stolen, revoked and replaced, and nobody touches the client.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
make_key successor
make_key standby
start_ring
succeeds keyring add ring standby.pub
approve ring root-1
cp ring ring.first
build 1.0
sign_with publisher --keyring ring
enrolled_client
succeeds trust add --yes --name second ring
echo contents >document
succeeds sign -k publisher.key document
succeeds verify --trust second document
updates_to 1.0

# The thief cannot date a release far ahead, nor raise the serial that the client insists on.
now=$(date +%s)
DATE=$((now + 10 * 365 * 86400)) forge
sign_with publisher
update_refused future
make_key thief
succeeds keyring init invented --name example --root thief.pub
succeeds keyring add invented publisher.pub
sed -i "s/^Id: .*/$(grep '^Id: ' ring)/" invented.draft
approve invented thief
succeeds keyring renew invented --expires 2y
approve invented thief
forge
sign_with publisher --keyring invented
stderr_has 'replaces an unrelated one'
update_refused outdated

# Until the key is revoked, though, a release as late as the clock allows is accepted. apt's own check of
# the date is stricter than ours, so the worst case is a client that has turned it off.
configure 'Acquire::Check-Date "false";'
DATE=$((now + 540)) forge
sign_by_force publisher ring
save stolen
updates_to 666

succeeds keyring revoke ring publisher.pub
succeeds keyring add ring successor.pub
approve ring root-1
build 2.0
refuses 3 revoked repo sign -k publisher.key --keyring ring --expires 60d "$archive"
refuses 3 unknown repo sign -k thief.key --keyring ring --expires 60d "$archive"
sign_with successor --keyring ring
stderr_lacks 'replaces an unrelated one'
refuses 3 rollback repo sign -k publisher.key --keyring ring.first --expires 60d "$archive"
save recovered

# One update follows, although the thief's release has the later date.
cp -a "$root" client.before
updates_to 2.0
installs 2.0

# Another entry of the same keyring has followed too.
refuses 3 revoked verify --trust second document

# From then on the thief is refused, with the new keyring, the old one, or none.
restore stolen
update_refused revoked
cp ring "$stable/Release.keyring"
update_refused revoked
rm "$stable/Release.keyring"
update_refused revoked

# A client that has not heard of it refuses a release that names the new keyring if that is withheld.
rm -r "$root"
cp -a client.before "$root"
restore recovered
cp ring.first "$stable/Release.keyring"
update_refused outdated

# It keeps a new keyring even if no release follows, and then installs nothing from the thief's lists.
restore stolen
cp ring "$stable/Release.keyring"
rm "$stable"/{InRelease,Release}
update_fails
install_refused revoked
restore recovered
updates_to 2.0

# A key's own revocation needs no root: the standby key takes over, and later releases keep carrying it.
succeeds key revoke --yes -k successor.key -o successor.revocation
build 3.0
refuses 3 revoked repo sign -k successor.key --revocation successor.revocation --expires 60d "$archive"
sign_with standby --revocation successor.revocation
build 4.0
sign_with standby --keyring ring
succeeds repo verify -p ring.first "$archive"
updates_to 4.0
forge
sign_by_force successor ring
update_refused revoked
