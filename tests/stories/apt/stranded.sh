#!/bin/bash
# A root that signed a rotation is revoked while clients are still at the first version. Each of them gets through.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
for name in root-2 root-3 root-4 root-5; do make_key $name --label $name; done
start_ring --root root-2.pub --root root-3.pub --threshold 2
approve ring root-1 root-2
build 1.0
sign_with publisher --keyring ring
enrolled_client
updates_to 1.0
save_client unaware

# This one hears of the revocation from a mirror that keeps the rotation from it.
succeeds key revoke --yes -k root-2.key -o root-2.revocation
cat ring root-2.revocation >"$stable/Release.keyring"
updates_to 1.0
save_client aware
cp ring "$stable/Release.keyring"

# Two of three sign the rotation, and are told in time that a third should.
succeeds keyring add ring root-4.pub --as-root
succeeds keyring remove ring root-1.pub
approve ring root-2 root-3
stderr_has "version 2 has no spare signature"
stderr_has "have root $(fingerprint root-1 | cut -c-16) run"
succeeds keyring status ring
stderr_has 'no spare signature'
succeeds trust check ring
cp ring rotated

# The publisher is told whom the revocation leaves behind.
build 2.0
refuses 3 threshold repo sign --strict -k publisher.key --expires 60d --keyring ring --revocation root-2.revocation "$stable"
sign_with publisher --keyring ring --revocation root-2.revocation
stderr_has 'clients that have not seen version 2 of keyring example may never follow it'
refuses 3 threshold trust check "$stable/Release.keyring"
stderr_has 'add a spare signature'
save unspared
update_refused outdated
apt_said 'unrevoked roots'

# A client that gets the rotation and the revocation together follows the one and heeds the other.
restore_client unaware
updates_to 2.0
succeeds trust show example
stdout_has "Revoked here:  $(fingerprint root-2)"

# The retired root can sign at any later time, from elsewhere too, and an open draft does not lose that.
succeeds keyring add ring root-5.pub --as-root
succeeds keyring revoke ring root-2.pub
approve ring root-3
succeeds keyring sign --yes rotated -k root-1.key -o spare.part
stderr_has 'Spare signature for version 2'
stderr_has "Removes the root $(fingerprint root-1)"
cp ring without-spare
cp ring.draft without-spare.draft
succeeds keyring merge ring spare.part
approve ring root-4
sign_with publisher --keyring ring
stderr_lacks 'may never follow'
succeeds trust check "$stable/Release.keyring"
restore_client aware
updates_to 2.0
installs 2.0

# If it was destroyed, the keyring's revocation takes the place of the root's own, which is served no more.
restore unspared
approve without-spare root-4
sign_with publisher --keyring without-spare
stderr_lacks 'may never follow'
same without-spare "$stable/Release.keyring"
restore_client unaware
updates_to 2.0

# Only a client that holds the revocation already needs its administrator, who compares one fingerprint.
restore_client aware
update_refused outdated
refuses 3 threshold trust add without-spare
stderr_has "'spxsign trust add --fingerprint'"
succeeds --json keyring status without-spare
succeeds trust add without-spare --fingerprint "$(jq -r .published.fingerprint "$stdout")"
updates_to 2.0

# Signing the published keyring itself does the same as a part, once.
succeeds keyring sign --yes without-spare -k root-1.key
stdout_has 'has a spare signature'
refuses 4 unreadable keyring sign --yes without-spare -k root-1.key
sign_with publisher --keyring without-spare
restore_client aware
updates_to 2.0
