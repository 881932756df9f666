#!/bin/bash
# Behind a redirector whose mirrors are not in step, everything comes from the mirror that gave the release.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
ahead='' behind=''
another_mirror ahead
another_mirror behind

publish 1.0
sync_mirror behind
publish 2.0
sync_mirror ahead

# redirect RELEASES REST: where the redirector sends requests for the release, and all others but packages.
redirect() {
  no_faults
  fault '*Release' all 302 "$1"
  fault '*/dists/*' all 302 "$2"
}

redirect "$ahead" "$behind"
enrolled_client
updates_to 2.0 --error-on=any
installs 2.0
absent behind.log
for name in InRelease Release.keyring Release.spxsig Packages; do
  grep -q "/$name" ahead.log || fail "$name did not come from the mirror"
done

# A mirror that is behind the lists changes nothing, as without us.
redirect "$behind" "$ahead"
updates_to 2.0 --error-on=any
apt_said "the mirror $behind is behind"
installs 2.0
# With no lists to keep, its release is a rollback like any other.
rm "$lists"/*_dists_*
update_refused rollback

# Release.gpg stays on the mirror too.
enrolled_client
rm behind/debian/dists/stable/InRelease
updates_to 1.0 --error-on=any

# The administrator can tell apt not to stay.
redirect "$ahead" "$behind"
enrolled_client
update_fails -o Acquire::SameMirrorForAllIndexes=false

# What the mirror lacks, the redirector is asked for: our files, and the indexes.
no_faults
fault '*Release' all 302 "$ahead"
ON=ahead fault '*spxsig*' all 404
ON=ahead fault '*Packages*' all 404
enrolled_client
updates_to 2.0 --error-on=any

# A store of downloads gives each file a name of its own, and nothing lies beside it.
no_faults
fault '*/InRelease' all 302 "$ahead/downloads/1234?for="
mkdir ahead/downloads
cp "$stable/InRelease" ahead/downloads/1234
enrolled_client
updates_to 2.0 --error-on=any

# A mirror cannot forge any more than the redirector could.
ON=ahead no_faults
forge
sync_mirror ahead
redirect "$ahead" "$ahead"
update_refused altered
