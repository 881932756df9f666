#!/bin/bash
# A keyring that one suite publishes counts for the client's other suites too, and the publisher is told.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/../apt/keyring.sh"
make_key next
for name in first second; do make_certificate $name; done
use_certificate first
start_ring
succeeds keyring add ring next.pub
succeeds keyring set ring --openpgp first.gpg
approve ring root-1
build 1.0
SUITE=testing build 1.0 other
succeeds repo sign -k publisher.key --keyring ring --expires 60d "$archive"
new_client
for suite in stable testing; do add_source_line "$mirror" '' "$suite main"; done
enrol "$mirror"
warning="dists/testing: clients that also use $stable will refuse it"

# A newer version that takes nothing away does no harm, and nor does a neighbour that cannot be read.
succeeds keyring renew ring --all --expires 300d
approve ring root-1
SUITE=damaged build 1.0 third
echo damage >"$archive/dists/damaged/Release.keyring"
sign_with publisher --keyring ring --strict
equal "$(cat "$stderr")" ''
updates_to 1.0

succeeds keyring remove ring publisher.pub
approve ring root-1
sign_with next --keyring ring --strict
stderr_has "$warning"
stderr_has 'the keys that signed this one are not enough'
apt-get update >/dev/null 2>&1 || true # Either suite may come first.
update_refused unknown
SUITE=testing sign_with next --keyring ring --strict
equal "$(cat "$stderr")" ''

succeeds keyring set ring --openpgp second.gpg
approve ring root-1
use_certificate second
build 2.0
sign_with next --keyring ring --strict
stderr_has "$warning"
# So is a job that goes on renewing the other suite under its own, older keyring.
SUITE=testing sign_with next --strict
stderr_has "$warning"
stderr_has 'OpenPGP signature does not pass'
SUITE=testing build 2.0 other
SUITE=testing sign_with next --keyring ring --strict
equal "$(cat "$stderr")" ''
updates_to 2.0
equal "$(candidate other)" 2.0
