#!/bin/bash
# apt 3 fetches a snapshot from a server that the release names. For an enrolled source it is verified or refused.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
apt-config dump | grep '^Acquire::Snapshots' >/dev/null || skip 'this apt has no snapshots'
site=${mirror%/*}
id=20250101T000000Z

export FIELDS="Snapshots: $site/past/@SNAPSHOTID@/@PATH@/"
publish 1.0
archive=$PWD/www/past/$id/debian forge
archive=$PWD/www/other build 2.0 tool
archive=$PWD/www/past/$id/other build 1.0 tool
enrolled_client
add_source_line "$site/other"
updates_to 1.0

exits 100 apt-get update --snapshot "$id"
refuses 3 stale apt status
install_refused 'apt takes a snapshot' demo --snapshot "$id"

# The source that is not enrolled keeps its snapshots.
exits 0 apt-get install -y --snapshot "$id" tool
equal "$(content_of tool)" 1.0

printf '%s\n' 'Types: deb' "URIs: spx+$mirror" 'Suites: stable' 'Components: main' "Snapshot: $id" \
  "Signed-By: $openpgp_keyring" >"$root/etc/apt/sources.list.d/example.sources"
: >"$root/etc/apt/sources.list"
exits 100 apt-get update
equal "$(candidate)" 666
install_refused 'apt takes a snapshot'
fails 3 apt status

# Through the transport, and enrolled under its own URI, a snapshot is verified like any source.
configure "Acquire::Snapshots::URI::Override::Origin::Example \"spx+$site/past/@SNAPSHOTID@/debian/\";"
succeeds apt enable "$site/past/$id/debian" --trust example --origin Example --no-edit
exits 100 apt-get update
apt_said 'spxsign refused it (unsigned)'
archive=$PWD/www/past/$id/debian publish 0.9
updates_to 0.9
installs 0.9
succeeds apt status
