#!/bin/bash
# apt status and trust check are red exactly while a source is held back.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs sqlite3

is_green() {
  succeeds trust check
  succeeds --json apt status
  json_is .state "${1:-protected}"
}

# is_held REASON TEXT
is_held() {
  refuses 3 "$1" trust check
  stderr_has "$2"
  refuses 3 "$1" apt status
  stderr_has "$2"
  json_is .state held
}

# rewind TABLE COLUMN DAYS: as if that had been so long ago.
rewind() { sqlite3 "$SPXSIGN_STORE" "UPDATE $1 SET $2 = $2 - $3 * 86400"; }

# A release that is months old is healthy while its signature is renewed, as a stable distribution's is.
last_date=$((last_date - 100 * 86400))
publish 1.0
new_client
add_source_line "$mirror"
enrol "$mirror" --grace 12h
is_green pending
json_is '[.date, .last_success, .signed, .expires, .grace_deadline, .last_refusal, .last_outage] | unique' '[null]'
refuses 3 stale trust check --signed-within 3d

# The very first update passes the release, and then gets no index.
fault '*Packages*' all 503
apt-get update >/dev/null 2>&1 || true
is_held stale 'was accepted, but apt has no lists'
no_faults
updates_to 1.0
is_green
json_is '(.expires | fromdate) - (.signed | fromdate) | . / 86400 | round' 60
json_is '.last_success >= .signed' true
succeeds trust check --within 90d --signed-within 3d
refuses 3 stale trust check --max-age 3d
refuses 3 stale trust check --signed-within 3d --at 4d

# The signature expires while the mirror is silent. A renewed one beside the same release ends that.
refuses 3 expired trust check --at 61d
rewind apt_successes expires 61
is_held expired 'the signature of its release expired'
succeeds repo sign -k publisher.key --expires never "$archive"
updates_to 1.0
is_green
json_is .expires null

# The administrator's own trust in the key runs out, so that the next update would be refused.
succeeds trust add --yes --name example publisher.pub --expires 2s
sleep 2
is_held expired 'trust in example expired'
succeeds trust add --yes --name example publisher.pub --expires never

# A refused update. An outage after it does not hide it, and it is remembered after it is over.
save good
ORIGIN=Elsewhere publish 2.0
update_refused origin
is_held stale 'was refused (origin)'
fault '*' all 503
apt-get update >/dev/null 2>&1 || true
is_held stale 'was refused (origin)'
no_faults
restore good
updates_to 1.0
is_green
json_is '.last_refusal | [.reason, .current]' '["origin",false]'
succeeds apt status
stdout_has '(origin): its Origin is "Elsewhere"'

# A repository that has gone is an error to apt.
fault '*' all 404
update_fails
is_held stale 'was refused (unreadable)'
no_faults
updates_to 1.0

# A server that is down is no cause for alarm, until it stays so.
fault '*' all 503
apt-get update >/dev/null 2>&1 || true
is_green
json_is .last_outage.current true
rewind apt_setbacks since 7
apt-get update >/dev/null 2>&1 || true
is_held stale 'no update has got through since'
no_faults

# A mirror that serves each new release but no index. The age is that of the release in apt's lists.
last_date=$(($(date +%s) - 3600))
publish 3.0
fault '*Packages*' all 503
apt-get update >/dev/null 2>&1 || true
equal "$(candidate)" 1.0
is_held stale 'was accepted, but apt has kept that of'
fails 3 --json trust check --max-age 3d
json_is 'select(.type == "source") | .age_seconds > 99 * 86400' true
no_faults
updates_to 3.0
succeeds trust check --max-age 3d

# The grace period is shown while it runs, and its end needs no further update to be noticed.
build 4.0
updates_to 3.0
is_green
json_is '(.grace_deadline | fromdate) - now | . / 3600 | round' 12
succeeds apt status
stdout_has 'Grace ends:'
rewind apt_lags since 1
is_held stale 'the grace period ended'
sign_with publisher
updates_to 4.0
is_green

# An index that the gate would not believe.
index=$(echo "$lists"/*_Packages)
echo >>"$index"
refuses 3 unsigned apt status
stderr_has 'remove that file'
rm "$index"
updates_to 4.0

# Another store has nothing to do with apt, but one that was named and is not there is a mistake.
succeeds trust add --yes --store other.db publisher.pub
mv "$SPXSIGN_STORE" store.gone
succeeds trust check --store other.db
refuses 3 unknown trust check --store missing.db
refuses 3 unknown trust check
refuses 3 unknown apt status

# Disabling forgets it all, and a machine with nothing enrolled needs no store.
mv store.gone "$SPXSIGN_STORE"
succeeds apt disable --all
enrol "$mirror"
is_green pending
json_is .last_refusal null
succeeds apt disable --all
rm "$SPXSIGN_STORE"
is_green unprotected
