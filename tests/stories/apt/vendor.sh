#!/bin/bash
# The keyring that a vendor's package ships never undoes or holds up what the client has learned since.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
for name in root-2 successor rival; do make_key $name; done
start_ring --root root-2.pub
approve ring root-1
build 1.0
sign_with publisher --keyring ring
vendor_client ring
entry=enrolled-$(sed '/^Signature:/,$d' ring | sha256sum | cut -c-32)

# No other keyring can take the name of its entry, nor one that an administrator's enrolment is waiting for.
rival_called() {
  rm -f rival
  succeeds keyring init rival --name "$1" --root rival.pub
  succeeds keyring add rival successor.pub
  approve rival rival
}
rival_called "$entry"
refuses 3 conflict trust add rival
refuses 3 conflict trust add rival.pub --name "$entry"
rival_called "$(fingerprint publisher)"
refuses 3 conflict trust add rival
rival_called awaited
printf '%s\n' 'spxsign-enrolment: 1' "URI: $mirror/other" 'Origin: Other' 'Trust: awaited' \
  >"$root/usr/share/spxsign/sources.d/other.enrolment"
refuses 3 conflict trust add rival
stderr_has "$mirror/other"
cp rival awaited.keyring
succeeds trust add awaited.keyring
succeeds trust remove awaited
succeeds trust add rival --name awaited
updates_to 1.0

# Removing the entry would bring back the shipped version, and with it the key that was revoked.
succeeds keyring revoke ring publisher.pub
succeeds keyring add ring successor.pub
approve ring root-1
build 2.0
sign_with successor --keyring ring
updates_to 2.0
save good
refuses 3 conflict trust remove "$entry"
stderr_has 'spxsign apt disable'
APT_CONFIG=/dev/null refuses 3 conflict trust remove "$entry"
stderr_has 'run this on that system'
forge
sign_by_force publisher
update_refused revoked
restore good

# A newer package ships a version by a root that this client knows to be revoked. The mirror has a better one.
succeeds keyring renew ring --expires 2y
approve ring root-1
ship ring
succeeds trust revoke root-1.pub
succeeds keyring revoke ring root-1.pub
approve ring root-2
build 3.0
sign_with successor --keyring ring
updates_to 3.0
installs 3.0

succeeds apt disable "$mirror"
succeeds trust remove "$entry"
