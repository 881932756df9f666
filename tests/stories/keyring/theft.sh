#!/usr/bin/env bash
# A stolen key is revoked and replaced, and nothing that the thief can serve brings it back.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_vendor
make_keys standby
make_deb app_1_all.deb app 1
succeeds sign -k online.key app_1_all.deb
succeeds --json inspect vendor.keyring
pinned=$(jq -r .fingerprint "$stdout")
refuses 3 unexpected trust add vendor.keyring --fingerprint "$(fingerprint a)"
succeeds trust add vendor.keyring --fingerprint "$pinned"
succeeds verify app_1_all.deb
cp vendor.keyring old.keyring

succeeds keyring revoke vendor.keyring online.pub
succeeds keyring add vendor.keyring standby.pub
approve vendor.keyring b c
succeeds trust update vendor.keyring
refuses 3 revoked verify app_1_all.deb
refuses 3 revoked verify app_1_all.deb --at 2020-01-01

# The old keyring changes nothing, under its own name or a new one.
succeeds --json trust update old.keyring
json_is .change unchanged
succeeds trust add old.keyring
succeeds trust add old.keyring --name again
refuses 3 revoked verify app_1_all.deb

# The thief's block beside a good one is no veto, and the first fingerprint still vouches for the keyring.
succeeds sign -k standby.key --append app_1_all.deb
succeeds verify app_1_all.deb
succeeds verify -p vendor.keyring --fingerprint "$pinned" app_1_all.deb
refuses 3 unexpected verify -p vendor.keyring --fingerprint "$(fingerprint online)" app_1_all.deb

# A root signs no package, and a keyring that was touched on the way is refused.
succeeds sign -k a.key app_1_all.deb
refuses 3 scope verify app_1_all.deb
succeeds keyring renew vendor.keyring --expires 2099-01-01
approve vendor.keyring a b
sed 's/^Expires: 2099/Expires: 2098/' vendor.keyring >touched.keyring
refuses 1 invalid trust update touched.keyring

# A key's own revocation needs no root, and holds under -p too.
succeeds sign -k standby.key app_1_all.deb
succeeds key revoke -k standby.key -o standby.revocation
succeeds trust update standby.revocation
refuses 3 revoked verify app_1_all.deb
refuses 3 revoked verify -p standby.pub app_1_all.deb

succeeds --json trust log
json_is 'map(.action)' '["add","update","add","revoke"]' --slurp
