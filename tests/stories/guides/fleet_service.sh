#!/bin/bash
# The countersigning service's program signs what its configuration names, and a new machine does not wait for it.
# shellcheck source=tests/stories/guides/fleet_page.sh
source "$(dirname "$0")/fleet_page.sh"
mkdir -p "$signatures"
signed=$signatures/debian/dists/stable
serve_once() { exits "$1" env -C "$signatures" "$project/integration/countersign" "$PWD/countersign.conf" "$PWD/countersign.key"; }
line() { echo "$mirror --suite stable --openpgp-keyring $openpgp_keyring $*"; }

# The page's line, as an editor on Windows saves it.
upstream 1.0
{
  printf '\xef\xbb\xbf# Ours.\n\n'
  block 'Countersign Debian' 2 | sed 's/debian-security/debian/g; s/--suite .*-security/--suite stable/; $s/$/ # the keys/'
} | sed 's/$/\r/' >countersign.conf
serve_once 0
fleet_client
updates_to 1.0
stderr_lacks 'W: '

# The mirror moves on. A machine with no lists takes the last countersigned release, and installs from it.
upstream 2.0
fleet_client
updates_to 1.0
stderr_has 'takes the last release that was countersigned'
installs 1.0
updates_to 1.0
stderr_has 'keeps the old lists'
succeeds apt status --json
json_is '.grace_deadline != null' true

# Whoever serves the signatures cannot put another release there.
cp "$signed/InRelease.kept" kept.good
cp "$stable/InRelease" "$signed/InRelease.kept"
fleet_client
update_refused altered
rm "$signed/InRelease.kept"
update_refused altered
cp kept.good "$signed/InRelease.kept"
fault '*/InRelease.kept' all 503
update_refused altered
no_faults

# Nor an older one, to a machine that has lost its lists.
serve_once 0
updates_to 2.0
stderr_lacks 'W: '
upstream 3.0
cp kept.good "$signed/InRelease.kept"
rm "$lists"/*_*
update_refused altered
serve_once 0
updates_to 3.0

# An upstream that has stopped moving raises the alarm, and stops no other.
upstream 4.0
{
  line --output debian --max-age 1h
  line --output other --max-age never --expires=1d -k "$PWD/publisher.key"
} >countersign.conf
cp "$signed/Release.spxsig" before.spxsig
serve_once 3
stderr_has 'has stopped moving'
same "$signed/Release.spxsig" before.spxsig
succeeds repo verify -p publisher.pub --signatures "$signatures/other" "$archive"
refuses 3 expired repo verify -p publisher.pub --signatures "$signatures/other" --at 2d "$archive"

# Nobody does without the alarm by accident, and a configuration that does nothing is no success.
line --output debian >countersign.conf
serve_once 2
stderr_has 'upstream 1 has no --max-age'
echo '# Nothing yet.' >countersign.conf
serve_once 2
stderr_has 'names no upstream'
