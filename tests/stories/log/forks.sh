#!/bin/bash
# No size gets two roots: not from two publishers at once, and not from a backup.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

make_key publisher
start_witnesses one two three
new_log log 2 one two three
demand_log log
for name in {a..h}; do echo "$name" >"$name"; done
logged() { succeeds sign -k publisher.key --log log "$@"; }
put_back() { rm -r log && cp -a "$1" log; }

publishers=()
for name in a b c d; do
  spxsign sign -q -k publisher.key --log log $name 2>/dev/null &
  publishers+=($!)
done
for publisher in "${publishers[@]}"; do wait "$publisher"; done
succeeds verify -p example.keyring a b c d
equal "$(for name in a b c d; do index_in $name.spxsig; done | sort | xargs)" '0 1 2 3'

cp -a log backup
logged e
cp -a log newest

# A proof from another copy gives the fork away, whether that copy is ahead or has gone another way.
for own in '' f; do
  put_back backup
  sed -i '/^witness\|^group/d; s/^quorum.*/quorum none/' log/policy
  [[ -z $own ]] || logged $own
  refuses 3 conflict log add log -p example.keyring e
  stderr_has 'the proof of e has a checkpoint of size 5 that this log never had'
  present log/alarm
done
rm f.spxsig

# The backup learns that it is behind before it signs anything.
put_back backup
refuses 3 conflict sign -k publisher.key --log log f
stderr_has 'forked, or its key is stolen'
stderr_has 'witness one: it has cosigned size 5, and we are at size 4'
stderr_has 'remove log/alarm'
absent f.spxsig
equal "$(diff -r backup log || true)" 'Only in log: alarm'

# The alarm stands, even when no witness would raise it again.
sed -i '/^witness\|^group/d; s/^quorum.*/quorum none/' log/policy
refuses 3 conflict sign -k publisher.key --log log f
stderr_has 'an earlier run found: witness one'
refuses 3 conflict log add log a

# The served files are enough to go on from.
cp backup/policy log
cp -a newest/public/. log/public
rm log/alarm
logged f
succeeds verify -p example.keyring f
cp -aT log newest

# With the witnesses out of reach, a backup signs nothing either.
put_back backup
behave one fail
behave two fail
behave three fail
refuses 4 unwritable sign -k publisher.key --log log g
diff -r backup log
for name in one two three; do behave $name; done

# A backup that was unpacked over the newer folder gives itself away.
put_back newest
cp -a backup/. log
refuses 3 conflict sign -k publisher.key --log log g
stderr_has 'has tiles beyond the last checkpoint'

# A thief has gone to one witness alone. It is heard, though the other two are a quorum.
cp -a newest stolen
witnessed_by stolen any three
succeeds sign -k publisher.key --log stolen h
put_back newest
refuses 3 conflict sign -k publisher.key --log log g
stderr_has '(witness three: it has cosigned size 7, and we are at size 6)'

# It was down while we passed that size, and so has another root: first at our size, and then at an older one.
put_back newest
behave three fail
logged g
for mode in version-1.0 ''; do
  behave three "$mode"
  refuses 3 conflict sign -k publisher.key --log log a
  stderr_has 'witness three: it has cosigned another root than ours at size 7'
  rm log/alarm
done
behave three fail
logged a
behave three
refuses 3 conflict sign -k publisher.key --log log b
stderr_has 'another root than ours at size 7'
