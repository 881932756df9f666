#!/usr/bin/env bash
# One vendor's keyring cannot revoke, replace or stand in for another's.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_vendor
make_keys rival
echo data >file
succeeds sign -k online.key file
succeeds trust add vendor.keyring

# The same name and even the same roots make no update, and take no entry's place.
succeeds keyring init rival.keyring --name vendor --root a.pub --root b.pub --root c.pub --threshold 2
succeeds keyring add rival.keyring rival.pub
succeeds keyring revoke rival.keyring online.pub
approve rival.keyring a b
refuses 3 unknown trust update rival.keyring
refuses 3 conflict trust add rival.keyring

# Trusted under its own name, its revocation holds for itself alone.
succeeds trust add rival.keyring --name rival
succeeds verify file
refuses 3 revoked verify --trust rival file
succeeds sign -k rival.key file
refuses 3 unknown verify --trust vendor file

# Nor does a copied id make it the same keyring.
succeeds keyring init copy.keyring --name vendor --root rival.pub
sed -i "s/^Id: .*/$(grep '^Id: ' vendor.keyring)/" copy.keyring.draft
approve copy.keyring rival
succeeds keyring renew copy.keyring --expires 5y
approve copy.keyring rival
refuses 3 unknown trust update copy.keyring
succeeds --json trust show vendor
json_is '[.serial, .threshold]' '[1,2]'
