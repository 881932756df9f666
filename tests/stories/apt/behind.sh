#!/bin/bash
# Under --grace, a mirror that is one sync behind is a warning for a while, and the newer lists stay.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs sqlite3

publish 1.0
save old
publish 2.0
save new
enrolled_client
updates_to 2.0
restore old
update_refused rollback

enrol "$mirror" --grace 12h
updates_to 2.0
apt_said 'the mirror is behind them; that is an error from'
succeeds --json apt status
json_is '[.state, .last_lag.reason, .last_lag.current, .last_refusal.current]' '["protected","rollback",true,false]'
stderr_has 'has been behind since'
succeeds trust check
stderr_has 'has been behind since'

# Catching up ends it.
restore new
updates_to 2.0
succeeds --json apt status
json_is '[.last_lag.current, .grace_deadline]' '[false,null]'
stderr_lacks behind

# A mirror that stays behind is an error after all.
restore old
updates_to 2.0
sqlite3 "$SPXSIGN_STORE" 'UPDATE apt_lags SET since = since - 86400'
refuses 3 stale apt status
update_refused rollback

# With no newer lists to keep, the old release is still never taken.
restore new
updates_to 2.0
restore old
rm "$lists"/*_dists_*
update_refused rollback
