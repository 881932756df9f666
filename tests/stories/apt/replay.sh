#!/bin/bash
# A release that the publisher did sign counts only in its own place and time.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

publish 1.0
save old
publish 2.0
save current
enrolled_client
updates_to 2.0

# An old release, also when apt has no lists to compare it with, and after enrolling again.
restore old
update_refused rollback
rm "$lists"/*_*
update_refused rollback
enrol "$mirror"
update_refused rollback
restore current
updates_to 2.0

# Other contents under the same date, a date ahead of the clock, and a signature past its time.
DATE=$last_date publish 2.1
update_refused conflict
DATE=$(($(date +%s) + 3600)) publish 2.2
stderr_has 'ahead of the clock'
update_refused future
build 2.3
succeeds repo sign -k publisher.key --expires 2s "$archive"
save frozen
frozen_at=$SECONDS

# Another suite's signature, that whole suite, and another origin under the same key.
restore current
SUITE=testing publish 9.0
rm -r "$stable/spxsig"
cp "$archive/dists/testing/Release.spxsig" "$stable"
update_refused altered
rm -r "$stable"
cp -r "$archive/dists/testing" "$stable"
update_refused suite
restore current
ORIGIN=Elsewhere publish 9.0
update_refused origin

sleep $((SECONDS - frozen_at > 3 ? 0 : 4 - (SECONDS - frozen_at)))
restore frozen
update_refused expired

# In the middle of a sync, Release.spxsig may be behind the release or ahead of it.
restore current
cp "$stable/Release.spxsig" stale.spxsig
publish 3.0
save third
cp stale.spxsig "$stable/Release.spxsig"
updates_to 3.0
publish 4.0
save fourth
restore third
cp -r "$scratch"/saved-fourth/dists/stable/{Release.spxsig,spxsig} "$stable"
updates_to 3.0
rm "$stable/Release.spxsig"
updates_to 3.0

# A release that arrives before any signature of it has to wait.
restore fourth
build 5.0
update_refused altered
sign_with publisher
updates_to 5.0

# A suite can be asked for by its code name too.
FIELDS='Codename: alpha' build 6.0
ln -s stable "$archive/dists/alpha"
succeeds repo sign -k publisher.key --expires 60d "$archive"
enrolled_client "$mirror" '' 'alpha main'
updates_to 6.0

# Monitoring notices a mirror that keeps serving the last good release.
succeeds trust check --max-age 2d
refuses 3 stale trust check --max-age 12h
stderr_has "127.0.0.1:$port/debian"
