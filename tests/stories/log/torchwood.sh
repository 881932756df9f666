#!/bin/bash
# torchwood accepts our policy, tiles and proofs. check-log is the program that torchwood/main.go makes.
# shellcheck source=tests/stories/log/real_peers.sh
source "$(dirname "$0")/real_peers.sh"
needs_peers check-log

start_litewitness
fill_log
for number in 1 4 256 257 300; do
  proof_in files/$number.spxsig >$number.proof
  sed '/^$/q' files/$number.spxsig >$number.entry
done
exits 0 "$peers/check-log" log/policy log/public 1 4 256 257 300
stdout_has '301 entries, 5 proofs'
cp 4.entry 1.entry
exits 1 "$peers/check-log" log/policy log/public 1
