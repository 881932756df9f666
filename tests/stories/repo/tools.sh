#!/bin/bash
# The recipes for reprepro, aptly and apt-ftparchive give repositories that an enrolled client accepts.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
needs reprepro aptly rsync
for version in 1.0 2.0; do make_deb "demo_${version}_all.deb" demo $version; done
architecture=$(dpkg --print-architecture)

accepted() {
  succeeds repo verify -p publisher.pub --deep "$PWD/www/$1"
  updates_to "$2"
  installs "$2"
}
next_second() { sleep "$(date +%N | awk '{ print 1.01 - $1 / 1e9 }')"; }

# reprepro calls the hook before it puts the new files in place.
mkdir -p www/reprepro/conf
cp "$project/contrib/reprepro-sign" www/reprepro/conf
printf '%s\n' 'Origin: Example' 'Codename: stable' "Architectures: $architecture source" 'Components: main' \
  'ValidFor: 14d' 'SignWith: ! reprepro-sign' >www/reprepro/conf/distributions
export SPXSIGN_KEY=$PWD/publisher.key
exits 0 reprepro -b www/reprepro includedeb stable demo_1.0_all.deb
enrolled_client "${mirror%/*}/reprepro"
accepted reprepro 1.0
next_second
SPXSIGN_KEY=missing.key exits 255 reprepro -b www/reprepro includedeb stable demo_2.0_all.deb
updates_to 1.0
exits 0 reprepro -b www/reprepro export
accepted reprepro 2.0

# aptly has no hook, so it publishes to a folder that clients do not see.
echo "{\"rootDir\": \"$PWD/aptly\", \"architectures\": [\"$architecture\"]}" >"$HOME/.aptly.conf"
sign_and_sync() {
  succeeds repo sign -k publisher.key --expires 14d aptly/public
  rsync -a --exclude Release --exclude InRelease --exclude Release.gpg aptly/public/ www/aptly
  rsync -a --delete-after aptly/public/ www/aptly
}
exits 0 aptly repo create -distribution=stable example
exits 0 aptly repo add example demo_1.0_all.deb
exits 0 aptly publish repo -batch -origin=Example -acquire-by-hash example
sign_and_sync
enrolled_client "${mirror%/*}/aptly"
accepted aptly 1.0
next_second
exits 0 aptly repo add example demo_2.0_all.deb
exits 0 aptly publish update -batch stable
sign_and_sync
accepted aptly 2.0

# With apt-ftparchive the release is signed before it gets its name.
mkdir www/flat
cp demo_1.0_all.deb www/flat
(
  cd www/flat
  apt-ftparchive packages . >Packages
  apt-ftparchive -o APT::FTPArchive::Release::Origin=Example -o APT::FTPArchive::Release::Suite=stable \
    release . >Release.new
  succeeds repo sign -k ../../publisher.key --expires 14d Release.new
  gpg --batch --yes --clearsign --output InRelease.new Release.new
  mv InRelease.new InRelease
  mv Release.new Release
)
new_client
add_source_line "${mirror%/*}/flat" '' ./
enrol "${mirror%/*}/flat" --suite stable
accepted flat 1.0
