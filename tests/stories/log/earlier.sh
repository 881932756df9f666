#!/bin/bash
# log add: signatures from before the log get their proofs, and new ones when the witnesses change.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

for key in publisher colleague; do make_key $key; done
start_witnesses one two
new_log log all one
for name in plain armored shared leaf1 leaf2 changed forged bare; do echo $name >$name; done
succeeds sign -k publisher.key plain shared changed forged
succeeds sign -k publisher.key --armor armored
succeeds sign -k publisher.key --expires 1s -o brief.spxsig plain
brief_ends=$((EPOCHSECONDS + 1))
succeeds sign -k colleague.key --append shared
succeeds sign -k publisher.key --batch leaf1 leaf2
demand_log log
build 1
sign_with publisher --keyring example.keyring
files=(plain armored shared leaf1 leaf2)
refuses 3 unlogged verify -p example.keyring "${files[@]}"

cp plain.spxsig earlier
succeeds log add log "${files[@]}" "$archive"
stderr_has "key $(fingerprint colleague | cut -c-8)"
stderr_has 'logged unchecked'
succeeds verify -p example.keyring "${files[@]}"
succeeds verify -p colleague.pub shared
succeeds repo verify -p example.keyring "$archive"
equal "$(logged_kinds)" 'file file file file file file keyring release'
cmp -n "$(stat -c %s earlier)" earlier plain.spxsig
equal "$(head -n1 armored.spxsig)" '-----BEGIN SPXSIGN SIGNATURE-----'
same "$stable/Release.spxsig" "$stable"/spxsig/*

succeeds log add log --json -p example.keyring plain plain.spxsig leaf1.spxsig "$stable/InRelease" example.keyring
json_is 'map(.changed)' '[false,false,false,false]' --slurp
succeeds key revoke -k colleague.key -o colleague.revocation
for _ in 1 2; do succeeds log add log colleague.revocation; done
equal "$(log_size)" 9

# What does not verify stays out.
echo more >>changed
refuses 1 altered log add log changed
flip_byte forged.spxsig -1
refuses 1 invalid log add log -p publisher.pub forged
succeeds trust add --yes publisher.pub
refuses 1 invalid log add log forged
refuses 3 unsigned log add log bare
succeeds sign -k colleague.key bare
refuses 3 unknown log add log -p example.keyring bare
succeeds trust update colleague.revocation
refuses 3 revoked log add log bare
sed 's/^Name: example/Name: other/' example.keyring >forged.keyring
refuses 1 invalid log add log forged.keyring
while ((EPOCHSECONDS < brief_ends)); do sleep 0.1; done
refuses 3 expired log add log brief.spxsig
SUITE=testing build 1
SUITE=testing sign_with publisher
SUITE=testing build 2
refuses 1 altered log add log "$archive/dists/testing"
equal "$(log_size)" 9

# The witness is replaced. Each statement keeps its entry, and gets a proof that the new one has cosigned.
# Clients that do not have the new keyring yet still find the old proof.
cp example.keyring old.keyring
witnessed_by log all two
demand_log log
refuses 3 unlogged verify -p example.keyring plain
succeeds log add log "${files[@]}" "$stable"
stdout_has 'plain: was in the log already, and has a new proof'
stderr_has 'shared: one signature is not logged: key'
succeeds verify -p example.keyring "${files[@]}"
succeeds verify -p old.keyring "${files[@]}"
succeeds repo verify -p old.keyring "$stable"
equal "$(log_size) $(index_in plain.spxsig) $(grep -ac '^Type: tlog-proof' plain.spxsig)" '9 0 2'

# A countersigner's folder has no release in it.
sign_with publisher --output countersigned
succeeds log add log countersigned/dists/stable
equal "$(index_in countersigned/dists/stable/Release.spxsig)" 9
