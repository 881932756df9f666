#!/bin/bash
# serve --log: a builder cannot get a signature that is not in the log.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

make_key publisher
start_witnesses one
new_log log all one
demand_log log
for name in {a..f}; do echo "$name" >"$name"; done

refuses 4 unreadable serve -k publisher.key --socket signer.socket --log absent
spxsign serve -k publisher.key --socket signer.socket --log log >serving 2>&1 &
at_exit "kill $! 2>/dev/null"
await grep -qs signs serving

builders=()
for names in a b 'c d' '--batch e f'; do
  # shellcheck disable=SC2086 # These are several words.
  spxsign sign -q -k unix:signer.socket $names &
  builders+=($!)
done
for builder in "${builders[@]}"; do wait "$builder"; done
succeeds verify -p example.keyring {a..f}
equal "$(for name in {a..f}; do index_in "$name.spxsig"; done | sort | xargs)" '0 1 2 3 4 5'

echo text >file
behave one fail
fails 4 sign -k unix:signer.socket file
stderr_has 'witness one: it answers with status 500'
absent file.spxsig

# A new policy counts without a restart, and so does an alarm.
start_witnesses two
witnessed_by log any one two
succeeds sign -k unix:signer.socket file
grep -q 'the quorum was reached without witness one' serving
echo 'a fork' >log/alarm
refuses 3 conflict sign -k unix:signer.socket file
rm log/alarm

behave one
mkdir flat
printf '%s\n' 'Suite: stable' "Date: $(date -Ru)" 'SHA256:' " $(sha256sum </dev/null | cut -c-64) 0 Packages" >flat/Release
: >flat/Packages
succeeds repo sign -k 'exec:spxsign serve --stdio -k publisher.key --log log' --expires 1d --keyring example.keyring --strict flat
succeeds repo verify -p example.keyring flat

# A signer that reads the files itself can be the new key of log reissue.
make_key new
succeeds log reissue log --up-to 6 -k 'exec:spxsign serve --stdio -k new.key' a b
succeeds verify -p new.pub a b
