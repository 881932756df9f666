#!/bin/bash
# A thief with the signing key and the log's key cannot give one client a release that nobody else sees.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

start_witnesses one two
new_log log all one two
demand_log log
build 1
sign_with publisher --keyring example.keyring --log log
TRUSTED=example.keyring enrolled_client
updates_to 1
save honest
cp -a log stolen
forge

sign_with publisher
update_refused unlogged

# He can sign checkpoints, but those are not enough.
cp -a stolen private
printf '%s\n' "log $(log_key)" 'quorum none' >private/policy
sign_with publisher --log private
update_refused unlogged

# Nor is the proof of an honest release.
sign_with publisher
sed -n '/spxsign-evidence: 1$/,$p' "$scratch/saved-honest/dists/stable/Release.spxsig" | sed '1s/.*/spxsign-evidence: 1/' >borrowed
for signature in "$stable/Release.spxsig" "$stable/spxsig/$(sha256sum <"$stable/Release" | cut -c-64)"; do
  cat borrowed >>"$signature"
done
update_refused unlogged
apt_said 'it is about another statement'

# With the witnesses he succeeds, and then they know more than the publisher.
sign_with publisher --log stolen
updates_to 666
restore honest
# Logging the keyring again adds nothing, but asks the witnesses, and so does the next release.
refuses 3 conflict log add log example.keyring
rm log/alarm
build 2
refuses 3 conflict repo sign -k publisher.key --expires 60d --log log "$stable"
stderr_has 'ALARM: the log has forked, or its key is stolen'
stderr_has 'witness two: it has cosigned size 3, and we are at size 2'
