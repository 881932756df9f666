#!/bin/bash
# log reissue signs again exactly what was logged before a theft, whatever the thief did to the log.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

for key in publisher builder new; do make_key $key; done
start_witnesses one
new_log log all one
demand_log log
make_deb demo_1_all.deb demo 1
for name in notes brief theirs late swapped; do echo $name >$name; done
logged() { succeeds sign -k "$1.key" --log log "${@:2}"; }
logged publisher --batch demo_1_all.deb swapped
logged publisher --comment checked --expires 2999-01-01 notes
logged publisher --expires 1s brief
brief_ends=$((EPOCHSECONDS + 1))
logged builder theirs
cp log/public/checkpoint kept.checkpoint
cp -a log honest

# The thief signs a file of his own, replaces another, and gives an honest package a new name.
echo evil >swapped
logged publisher late swapped
cp demo_1_all.deb demo_2_all.deb
reissue=(log reissue log -k new.key --up-to 5)

refuses 2 usage "${reissue[@]}" notes
stderr_has 'several keys have signed'
refuses 2 usage log reissue log -k new.key --up-to 8 notes
refuses 2 usage log reissue log -k new.key notes
while ((EPOCHSECONDS < brief_ends)); do sleep 0.1; done
fails 3 "${reissue[@]}" --from publisher.pub --policy example.keyring --json \
  demo_1_all.deb notes brief theirs late swapped demo_2_all.deb
json_is 'map("\(.file) \(.reason)") | sort | join(", ")' \
  'brief expired, demo_1_all.deb ok, demo_2_all.deb name, late unlogged, notes ok, swapped unlogged, theirs unknown' --slurp
stderr_lacks 'only the log itself'
equal "$(log_size)" 9
refuses 3 unknown verify -p new.pub brief theirs late swapped
absent demo_2_all.deb.spxsig
# A release is not called a forgery.
echo 'Suite: stable' >Release
refuses 3 kind "${reissue[@]}" --from publisher.pub Release
stderr_has 'repo sign'

succeeds keyring revoke example.keyring publisher.pub
succeeds keyring add example.keyring new.pub
succeeds keyring sign example.keyring -k root.key
succeeds verify -p example.keyring --expect package=demo demo_1_all.deb
succeeds verify -p example.keyring notes
equal "$(grep -ac -e '^Comment: checked$' -e '^Expires: 2999-01-01' notes.spxsig)" 4

succeeds "${reissue[@]}" --from "$(fingerprint builder)" theirs
stderr_has 'only the log itself vouches'

# Entries that reach as far as a key's revocation may include the thief's.
succeeds key revoke -k publisher.key -o publisher.revocation
succeeds log add log publisher.revocation
refuses 3 revoked log reissue log -k new.key --up-to "$(log_size)" --from publisher.pub late

# A thief who could write to the folder has put his file into an early entry.
new_log fresh
reissue=(log reissue rewritten -k new.key --up-to 1 --log fresh)
cp -a honest rewritten
sed -i "s/$(echo swapped | sha256sum | cut -c-64)/$(sha256sum <swapped | cut -c-64)/" rewritten/public/tile/entries/000.p/5
refuses 1 altered "${reissue[@]}" --policy example.keyring swapped

# Or he has written a whole new history with the log's key, and a policy that takes it.
rm -r rewritten
mkdir -p rewritten/public
cp honest/key rewritten
printf '%s\n' "log $(log_key)" 'quorum none' >rewritten/policy
grep -m1 -A4 -x example.org/log one/requests >rewritten/public/checkpoint
succeeds sign -k publisher.key --log rewritten --batch swapped late notes brief theirs
refuses 3 unlogged "${reissue[@]}" --policy example.keyring swapped
refuses 1 altered "${reissue[@]}" --checkpoint kept.checkpoint swapped
equal "$(log_size fresh)" 0

# The old log needs no key, and may have an alarm.
rm honest/key
touch honest/alarm
succeeds log reissue honest -k new.key --up-to 1 --log fresh --checkpoint kept.checkpoint demo_1_all.deb
equal "$(logged_kinds fresh)" deb

# It may lie on a server.
/usr/bin/python3 -u -m http.server --bind 127.0.0.1 --directory honest/public 0 >serving 2>/dev/null &
at_exit "kill $! 2>/dev/null"
await grep -qs http:// serving
succeeds log reissue "$(grep -o 'http://[^)]*' serving)" -k new.key --up-to 1 --log fresh --policy honest/policy demo_1_all.deb
