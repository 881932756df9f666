#!/bin/bash
# reprepro and aptly cannot lock clients out in silence.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
needs reprepro aptly
for version in 1.0 2.0; do make_deb "demo_${version}_all.deb" demo $version; done
architecture=$(dpkg --print-architecture)
for name in second root; do make_key $name; done
succeeds keyring init vendor.keyring --name vendor --root root.pub
for name in publisher second; do succeeds keyring add vendor.keyring $name.pub; done
succeeds keyring set vendor.keyring --signers release=2
succeeds keyring sign vendor.keyring -k root.key

# The hook refuses too few signers, and takes several keys.
export REPREPRO_BASE_DIR=$archive SPXSIGN_KEY=$PWD/publisher.key SPXSIGN_KEYRING=$PWD/vendor.keyring SPXSIGN_OPTIONS='--expires 14d'
mkdir -p "$archive/conf"
cp "$project/contrib/reprepro-sign" "$archive/conf"
printf '%s\n' 'Origin: Example' 'Codename: stable' "Architectures: $architecture" 'Components: main' 'ValidFor: 14d' \
  'SignWith: ! reprepro-sign' >"$archive/conf/distributions"
exits 255 reprepro includedeb stable demo_1.0_all.deb
stderr_has '1 of the 2 keys'
absent "$stable/InRelease"
export SPXSIGN_KEYS=$PWD/second.key
exits 0 reprepro export
TRUSTED=vendor.keyring enrolled_client
updates_to 1.0
# An export that follows at once has a later Date.
exits 0 reprepro export
exits 0 reprepro includedeb stable demo_2.0_all.deb
updates_to 2.0

# A changed Origin leaves the last release in place, unless it is meant.
sed -i 's/^Origin: .*/Origin: Renamed/' "$archive/conf/distributions"
exits 255 reprepro export
stderr_has 'Origin has changed'
updates_to 2.0
SPXSIGN_STRICT=no exits 0 reprepro export
update_refused origin

# aptly puts each prefix below the root, which may be a repository too.
public=$PWD/www/public
echo "{\"rootDir\": \"$PWD/www\", \"architectures\": [\"$architecture\"]}" >"$HOME/.aptly.conf"
exits 0 aptly repo create -distribution=stable example
exits 0 aptly repo add example demo_1.0_all.deb
sign=(repo sign -k publisher.key --expires 14d)
exits 0 aptly publish repo -batch -origin=Example example team/prod
refuses 4 unreadable "${sign[@]}" "$public"
stderr_has 'give --recursive'
exits 0 aptly publish repo -batch -origin=Example example
refuses 3 unsigned "${sign[@]}" --strict "$public"
absent "$public/dists/stable/Release.spxsig"
succeeds "${sign[@]}" "$public"
stderr_has "$public/team/prod: is another repository"
succeeds repo verify -p publisher.pub "$public"
stderr_has "$public/team/prod: is another repository"
succeeds request create -p publisher.pub --expires 14d -o ask "$public"
stderr_has "$public/team/prod: is another repository"
succeeds "${sign[@]}" --strict --recursive --json "$public"
json_is length 2 --slurp
enrolled_client "${mirror%/*}/public/team/prod"
updates_to 1.0
succeeds "${sign[@]}" --strict "$public" "$public/team/prod"
succeeds "${sign[@]}" --recursive --output signatures "$public"
succeeds repo verify -p publisher.pub --signatures signatures/team/prod "$public/team/prod"
