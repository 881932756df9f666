#!/bin/bash
# Thresholds and scopes hold in apt, and a keyring reaches no further than its own vendor.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
for name in root-2 second thief libfoo testing; do make_key $name; done

start_ring --root root-2.pub --threshold 2
succeeds keyring add ring second.pub
succeeds keyring add ring libfoo.pub --packages 'libfoo*'
succeeds keyring add ring testing.pub --suites testing
approve ring root-1 root-2
build 1.0
sign_with publisher --keyring ring
save good
enrolled_client
updates_to 1.0
unmoved() {
  trust_in_store >store.before
  update_refused "$1"
  same <(trust_in_store) store.before
}

# One stolen root of the two that are needed changes nothing, however often it signs.
cp ring stolen
succeeds keyring add stolen thief.pub
approve stolen root-1
spxsign keyring sign --yes stolen -k root-1.key >/dev/null 2>&1 || true
forge
sign_by_force thief stolen.draft
unmoved unknown

# Nor can a mirror fill the store with revocations of keys that it made up.
make_key nobody
succeeds key revoke --yes -k nobody.key -o nobody.revocation
cat ring nobody.revocation >"$stable/Release.keyring"
unmoved unknown

# A key for some packages signs no release, and no other package, under any kind.
forge
refuses 3 scope repo sign -k libfoo.key --keyring ring --expires 60d "$archive"
sign_by_force libfoo ring
unmoved scope
make_deb sudo_9_all.deb sudo 9
succeeds sign -k libfoo.key sudo_9_all.deb
install_refused 'sudo' ./sudo_9_all.deb
apt_said 'libfoo*'
make_deb libfoo1_1_all.deb libfoo1 1
succeeds sign -k libfoo.key libfoo1_1_all.deb
exits 0 apt-get install -y ./libfoo1_1_all.deb

# A key for testing cannot sign stable, even with a release that goes by both names.
FIELDS='Codename: testing' forge
refuses 3 scope repo sign -k testing.key --keyring ring --expires 60d "$archive"
sign_by_force testing ring
unmoved scope

# Another vendor's keyring, with the same name, the same roots and a higher serial, revokes and adds nothing.
succeeds keyring init twin --name example --root root-1.pub --root root-2.pub --threshold 2
succeeds keyring add twin publisher.pub
succeeds keyring add twin thief.pub
approve twin root-1 root-2
succeeds keyring revoke twin publisher.pub
approve twin root-1 root-2
succeeds trust add --yes --name twin twin
forge
sign_by_force thief twin
unmoved unknown
restore good
cp twin "$stable/Release.keyring"
updates_to 1.0

# Where a release needs two signers, one signer twice is not two.
succeeds keyring set ring --signers release=2
approve ring root-1 root-2
restore good
build 2.0
sign_with publisher --keyring ring
stderr_has '--append'
update_refused threshold
cat "$stable/Release.spxsig" "$stable/Release.spxsig" >twice
mv twice "$stable/Release.spxsig"
update_refused threshold
sign_with second --append
updates_to 2.0
