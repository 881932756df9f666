#!/bin/bash
# A machine that deletes its lists lives on the countersigner's kept release. Its status shows that, and for how long.
# shellcheck source=tests/stories/guides/fleet_page.sh
source "$(dirname "$0")/fleet_page.sh"

# without_lists_updates_to VERSION
without_lists_updates_to() {
  rm -f "$lists"/*_*
  updates_to "$1"
}

upstream 1.0
countersign
upstream 2.0
fleet_client
updates_to 1.0
succeeds apt status --prometheus
grep -q '^spxsign_apt_source_lagging.* 1$' "$stdout" || fail 'the gauge shows no lag'
succeeds apt status
stderr_has 'has been behind since'

# Taking the same release again does not start the grace period anew.
sqlite3 "$SPXSIGN_STORE" 'UPDATE apt_lags SET since = since - 86400; UPDATE apt_setbacks SET since = 86400'
without_lists_updates_to 1.0
refuses 3 stale apt status
json_is .last_lag.since 1970-01-02T00:00:00Z

# A countersigner that moves on does, and one that catches up ends it.
countersign
upstream 3.0
without_lists_updates_to 2.0
succeeds apt status
countersign
updates_to 3.0
succeeds --json apt status
json_is '[.last_lag.current, .grace_deadline]' '[false,null]'

# A release whose file has too early a date looks unchanged. As with plain apt, deleting the lists gets past that.
fault '*' all dated
touch -d '1 hour ago' "$stable/InRelease"
without_lists_updates_to 3.0
upstream 4.0
countersign
touch -d '2 hours ago' "$stable/InRelease"
updates_to 3.0
without_lists_updates_to 4.0
: >"$requests"
updates_to 4.0
grep -q '^304 .*/InRelease$' "$requests" || fail 'it fetched an unchanged release'
