#!/usr/bin/env bash
# The publishing guide works as printed: each recipe gives a repository that an enrolled client accepts.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
needs reprepro aptly rsync
page=docs/publishing.md
has_blocks $page 7
for version in 1.0 2.0; do make_deb "demo_${version}_all.deb" demo $version; done
architecture=$(dpkg --print-architecture)
here=$PWD

accepted() {
  succeeds repo verify -p online.pub --deep "www/$1"
  updates_to "$2"
  installs "$2"
}
next_second() { sleep "$(date +%N | awk '{ print 1.01 - $1 / 1e9 }')"; }

build 1.0
follow_block $page 1 "s|/srv/debian|$archive|"
TRUSTED=online.pub
enrolled_client
accepted debian 1.0

# reprepro calls the hook before it puts the new files in place.
export REPREPRO_BASE_DIR=$here/www/reprepro
mkdir -p www/reprepro/conf
cp "$project/contrib/reprepro-sign" www/reprepro/conf
fenced $page text 1 | sed "s/amd64/$architecture/" >www/reprepro/conf/distributions
follow_block $page 2 "s|/etc/spxsign|$here|; s|hello_1.0_amd64|demo_1.0_all|"
enrolled_client "${mirror%/*}/reprepro"
accepted reprepro 1.0
next_second
SPXSIGN_KEY=missing.key exits 255 reprepro includedeb stable demo_2.0_all.deb
updates_to 1.0
SPXSIGN_KEY=$here/online.key exits 0 reprepro export
accepted reprepro 2.0

# aptly has no hook, so it publishes to a folder that clients do not see.
echo "{\"rootDir\": \"$HOME/.aptly\", \"architectures\": [\"$architecture\"]}" >"$HOME/.aptly.conf"
exits 0 aptly repo create -distribution=stable example
exits 0 aptly repo add example demo_1.0_all.deb
follow_block $page 3 's|/srv/debian|www/aptly|; s/publish repo/& -batch/'
enrolled_client "${mirror%/*}/aptly"
accepted aptly 1.0
next_second
exits 0 aptly repo add example demo_2.0_all.deb
follow_block $page 3 's|/srv/debian|www/aptly|; s/.*# later: //; s/publish update/& -batch/'
accepted aptly 2.0
# Dropping a publication deletes its signatures. A changed Origin is noticed all the same, and does not go live.
exits 0 aptly publish drop stable
exits 3 bash -c "$(fenced $page sh 3 | sed 's|/srv/debian|www/aptly|; s/-origin=Example/-batch -origin=Renamed/')"
stderr_has 'Origin has changed'
updates_to 2.0

# With apt-ftparchive the release is signed before it gets its name.
mkdir www/flat
cp demo_1.0_all.deb www/flat
cp online.key "$HOME"
(cd www/flat && follow_block $page 4)
new_client
add_source_line "${mirror%/*}/flat" '' ./
enrol "${mirror%/*}/flat" --suite stable
accepted flat 1.0

# Countersigning, of a release that has only its OpenPGP signature.
build 2.0
follow_block $page 7 "s|/srv/signatures|www/signatures|; s|/usr/share/\S*|$openpgp_keyring|; s|/srv/mirror/debian|$archive|"
new_client
add_source_line "$mirror"
enrol "$mirror" --signatures "${mirror%/*}/signatures"
updates_to 2.0

# A keyring, and then its standby key's word that the online key is stolen.
make_key root
make_key standby
succeeds keyring init example.keyring --name example --root root.pub
for key in online standby; do succeeds keyring add example.keyring $key.pub; done
succeeds keyring sign example.keyring -k root.key
TRUSTED=example.keyring enrolled_client
for block in 5 6; do
  build $block
  follow_block $page $block "s|/srv/debian|$archive|"
  updates_to $block
done
succeeds sign -k online.key demo_1.0_all.deb
refuses 3 revoked verify demo_1.0_all.deb
