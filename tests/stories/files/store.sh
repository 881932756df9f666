#!/bin/bash
# The store is a versioned SQLite file that needs no set-up, and that reading never changes.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs sqlite3
make_key key
echo text >file
succeeds sign -k key.key file

(umask 077 && succeeds trust add key.pub)
equal "$(stat -c %a "$(dirname "$SPXSIGN_STORE")" "$SPXSIGN_STORE" | xargs)" '755 644'
equal "$(sqlite3 -readonly "$SPXSIGN_STORE" 'PRAGMA user_version; PRAGMA integrity_check' | xargs)" '1 ok'

state() { stat -c '%n %i %y %z' "$scratch/store" "$scratch"/store/*; }
before=$(state)
succeeds verify file
succeeds trust list
equal "$(state)" "$before"

# --store wins over the variable, whatever its name looks like to SQLite.
for store in 'a b?mode=ro#%41.db' ':memory:' 'file:x.db'; do
  refuses 3 unknown verify file --store "$store"
  succeeds trust add key.pub --store "$store"
  succeeds verify file --store "$store"
done
ln -s "$SPXSIGN_STORE" link.db
succeeds trust add key.pub --store link.db --name second
[[ -L link.db ]] || fail 'the link was replaced'
succeeds verify file --trust second

cp "$SPXSIGN_STORE" newer.db
sqlite3 newer.db 'PRAGMA user_version = 2'
refuses 4 unsupported verify file --store newer.db
refuses 4 unsupported trust remove key --store newer.db
stderr_has upgrade

# A reader that holds every lock that it can get does not hold up a revocation.
coproc READER { flock -s "$SPXSIGN_STORE" flock "$scratch/store" sqlite3 -readonly "$SPXSIGN_STORE"; }
echo 'BEGIN; SELECT count(*) FROM entries;' >&"${READER[1]}"
read -r -u "${READER[0]}" count
equal "$count" 2
exits 0 timeout 60 spxsign trust revoke key
refuses 3 revoked verify file
