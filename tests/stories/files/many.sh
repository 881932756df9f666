#!/usr/bin/env bash
# Signatures are checked side by side, and each file still gets its own answer, in order.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key one
make_key two -a SLH-DSA-SHA2-128f
make_key stranger
echo data >file
for key in one two stranger; do succeeds sign -k $key.key -o $key.spxsig file; done

# More files than one report holds.
for number in {100..169}; do
  cp file "$number"
  cp one.spxsig "$number.spxsig"
done
flip_byte 101.spxsig 40000
flip_byte 168.spxsig 1000
echo other >./103
cp two.spxsig 104.spxsig
cp stranger.spxsig 105.spxsig
rm 106.spxsig 107
cat 101.spxsig two.spxsig >108.spxsig
head -c 200000 /dev/zero | cat one.spxsig - >109.spxsig
cat 101.spxsig stranger.spxsig >110.spxsig

for threads in 1 3; do
  fails 1 verify --json -j $threads -p one.pub -p two.pub --any-name {100..169}
  json_is 'map(.file | tonumber) == [range(100; 170)]' true --slurp
  json_is 'map(select(.ok | not) | "\(.file) \(.reason)") | join(", ")' \
    '101 invalid, 103 altered, 105 unknown, 106 unsigned, 107 unreadable, 110 invalid, 168 invalid' --slurp
done
