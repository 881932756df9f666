#!/bin/bash
# The gate places each package before it passes it, wherever the file lies and however weak its index is.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
other=${mirror%/*}/other
sources=$root/etc/apt/sources.list

publish 1.0
save good
archive=$PWD/www/other build 1.0 tool
make_deb local_1.0_all.deb local 1.0

# apt installs from a plain file: source in place. That makes such a package no local file.
enrolled_client "file:$archive"
sed -i 's/spx+//' "$sources"
forge
updates_to 666
install_refused 'a release that spxsign has not accepted'
exits 0 apt-get install -y ./local_1.0_all.deb

# Nor does a mirror list, which may name any folder.
echo "file:$archive" >mirrors
new_client
add_source_line "mirror+file:$PWD/mirrors"
enrol "mirror+file:$PWD/mirrors" --no-edit
updates_to 666
install_refused 'a release that spxsign has not accepted'

# An index with no strong digest places a package by its size, but only while every enrolled index holds.
restore good
enrolled_client
add_source_line "$other"
updates_to 1.0
index=$(echo "$lists"/*other*_Packages)
exits 0 apt-get install -y --download-only tool
sed -i '/^SHA/d' "$index"
weak=(--allow-unauthenticated -o APT::Hashes::MD5Sum::Weak=no)
exits 0 apt-get install -y tool "${weak[@]}"
printf '%s\n' 'Package: tool' 'Version: 1.0' 'Architecture: all' '' >>"$index"
echo "Package: stray" >"$lists/127.0.0.1:${port}_debian_dists_stable_main_binary-stray_Packages"
install_refused 'its release does not list this index' tool "${weak[@]}"
rm "$lists"/*stray*

# An index without its release counts for nothing.
rm "$lists"/*debian*Release
refuses 3 unsigned apt status

# A flat source that shares an enrolled suite's index does not make that another source's.
forge
new_client
add_source_line "$mirror"
updates_to 666
cp -a "$lists" lists.forged
enrol "$mirror"
cp -a lists.forged/* "$lists"
add_source_line "$mirror/dists/stable/main/binary-all" trusted=yes /
install_refused 'a release that spxsign has not accepted'

# A source that only reports is treated like one that is not enrolled, and an enforced one beside it stays so.
archive=$PWD/www/third publish 1.0 third
archive=$PWD/www/other forge
new_client
for uri in "$mirror" "${mirror%/*}/third"; do add_source_line "$uri"; done
enrol "$mirror" --report-only
enrol "${mirror%/*}/third"
succeeds apt policy --no-require-all
updates_to 666
installs forged
installs 1.0 third

# While one of the administrator's enrolments cannot be read, it might be the one that enforces.
echo '<html>' >"$root/etc/spxsign/sources.d/slip.enrolment"
install_refused 'a release that spxsign has not accepted'
exits 100 apt-get update
