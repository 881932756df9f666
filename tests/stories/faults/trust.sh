#!/bin/bash
# After a fault at any step, the store is the old one or the new one, with its log.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

for name in first second third; do make_key "$name"; done
succeeds key revoke -k third.key -o revocation
# shows ENTRIES LAST_ACTION
shows() {
  [[ $(spxsign trust list | cut -d' ' -f1,2 | xargs) == "$1" && $(spxsign trust log | tail -n1) == *" $2 "* ]]
}

has_first() { shows 'first: trusted' add; }
under_faults has_first trust add first.pub

has_all() { shows 'first: trusted second: trusted third: trusted' add; }
under_faults has_all trust add second.pub third.pub

has_lost_first() { shows 'second: trusted third: trusted' remove; }
AGAIN=3 under_faults has_lost_first trust remove first

has_revoked_second() { shows 'second: revoked third: trusted' revoke; }
under_faults has_revoked_second trust revoke second

has_revoked_third() { shows 'second: revoked third: revoked' revoke; }
under_faults has_revoked_third trust update revocation
