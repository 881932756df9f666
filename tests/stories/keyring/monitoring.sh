#!/usr/bin/env bash
# A monitor learns what expires, and how soon, before it happens.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_vendor --expires 60d
echo data >file
succeeds sign -k online.key --expires 100d file
succeeds trust add vendor.keyring

succeeds --json trust check
json_is 'map([.type, (.seconds_left / 86400 | round)])' '[["keyring",365],["key",60]]' --slurp
refuses 3 expiring trust check --within 90d
stderr_has '(online) of keyring vendor expires in'
refuses 3 expired trust check --at 61d

# A publisher asks about files, with no store.
succeeds trust check vendor.keyring file.spxsig
refuses 3 expiring trust check --within 101d file.spxsig
refuses 4 malformed trust check file

# What the monitor warned of does happen.
succeeds verify --at 59d file
refuses 3 expired verify --at 61d file
succeeds keyring add vendor.keyring online.pub --expires never
approve vendor.keyring a c
succeeds trust update vendor.keyring
succeeds verify --at 61d file
refuses 3 expired verify --at 101d file
stderr_has 'the signature expired on'
succeeds sign -k online.key file
refuses 3 expired verify --at 366d file
stderr_has 'version 2 of keyring vendor expired on'

# A revocation that came with an unknown keyring counts, and the monitor sees that no signing key is left.
succeeds key revoke -k online.key -o online.revocation
succeeds keyring init other.keyring --name other --root a.pub
approve other.keyring a
cat online.revocation >>other.keyring
refuses 3 unknown trust update other.keyring
refuses 3 revoked verify file
refuses 3 revoked trust check
refuses 3 revoked trust check file.spxsig online.pub
succeeds trust revoke a.pub
stderr_has 'is a root of vendor, whose signing keys stay trusted'
