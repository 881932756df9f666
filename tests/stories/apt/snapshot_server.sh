#!/bin/bash
# spxsign works out where apt 3 would take a snapshot from, by the source, the release and the configuration.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
site=${mirror%/*}
id=20250101T000000Z

export FIELDS="Snapshots: $site/past/@SNAPSHOTID@/@PATH@/"
publish 1.0
enrolled_client
updates_to 1.0
cp "$root/etc/apt/sources.list" sources.good

sed -i "/spx+/s/\[/[snapshot=$id /" "$root/etc/apt/sources.list"
refuses 3 unsigned apt status
stderr_has "apt takes a snapshot of $mirror stable from $site/past/$id/debian"
exits 100 apt-get update
apt_said 'spxsign refused it (unsigned): apt takes a snapshot'
cp sources.good "$root/etc/apt/sources.list"
updates_to 1.0
succeeds apt status

# The server can also come from apt's configuration, which can say that there is none.
configure "APT::Snapshot \"$id\";"
configure 'Acquire::Snapshots::URI::Override::Origin::Example "no";'
succeeds apt status
rm "$root/etc/apt/apt.conf.d/90story"
mv "$lists" lists.good
configure "APT::Snapshot \"$id\";"
configure "Acquire::Snapshots::URI::Host::.0.0.1 \"$site/by-host/@SNAPSHOTID@\";"
fails 3 apt status
stderr_has "from $site/by-host/$id"
rm "$root/etc/apt/apt.conf.d/90story"
mv lists.good "$lists"

# states: of the source, and then of its snapshot.
states() { spxsign --json apt status 2>/dev/null | jq -r .state | xargs || true; }
configure "APT::Snapshot \"$id\";"
past=$site/past/$id/debian
equal "$(states)" 'protected broken'
succeeds apt enable "$mirror" --trust example --origin Example --report-only
equal "$(states)" 'report-only report-only'
succeeds apt enable "$past" --trust example --origin Example --no-edit
equal "$(states)" 'report-only broken'
succeeds apt disable "$mirror"
equal "$(states)" 'unprotected broken'
succeeds apt enable "$past" --trust example --origin Example --no-edit --report-only
equal "$(states)" 'unprotected report-only'
succeeds apt disable "$past"
equal "$(states)" 'unprotected unprotected'

# A snapshot that goes through the transport is a source like any other.
configure "Acquire::Snapshots::URI::Override::Origin::Example \"spx+$past/\";"
succeeds apt enable "$past" --trust example --origin Example --no-edit
equal "$(states)" 'unprotected pending'
