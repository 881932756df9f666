#!/usr/bin/env bash
# The runbook for a stolen key works as printed, for two repositories under that key and a client of each.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
needs reprepro
page=docs/theft.md
has_blocks $page 9 # guides/log.sh follows the last two.
here="s|/srv|$PWD/www|; s/request sign/& --yes/; s/gpg --quick/gpg --batch --passphrase '' --quick/"

succeeds --help
stdout_has theft.md

for key in root-1 root-2 online standby; do make_key $key -a SLH-DSA-SHA2-128f; done
succeeds key revoke -k online.key -o online.revocation
succeeds keyring init example.keyring --name example --threshold 2 --root root-1.pub --root root-2.pub
for key in online standby; do succeeds keyring add example.keyring $key.pub; done
succeeds keyring set example.keyring --openpgp "$openpgp_keyring"
for key in root-1 root-2; do succeeds keyring sign example.keyring -k $key.key; done

mkdir -p www/debian/conf
cp "$project/contrib/reprepro-sign" www/debian/conf
fenced docs/publishing.md text 1 | sed "s/amd64/$(dpkg --print-architecture)/" >www/debian/conf/distributions
printf '%s\n' "SPXSIGN_KEY=$PWD/online.key" "SPXSIGN_KEYRING=$PWD/example.keyring" >www/debian/conf/reprepro-sign.conf
make_deb demo_1_all.deb demo 1
exits 0 reprepro --basedir www/debian includedeb stable demo_1_all.deb
archive=$PWD/www/tools
build 1 tool
sign_with online --keyring example.keyring

new_client
for repository in debian tools; do
  echo "deb ${mirror%/*}/$repository stable main" >>"$root/etc/apt/sources.list"
  TRUSTED=example.keyring enrol "${mirror%/*}/$repository"
done
updates_to 1
cp -a www before
cp -a "$root" unaware

follow_block $page 1 "$here"
equal "$(sort suites.txt | xargs)" "$PWD/www/debian/dists/stable $PWD/www/tools/dists/stable"

# Either way of using the standby key puts the revocation into both repositories.
for block in 2 3; do
  rm -r www/{debian,tools} "$root"
  cp -a before/. www
  cp -a unaware "$root"
  follow_block $page $block "$here"
  updates_to 1
  equal "$(grep -lx 'spxsign-revocation: 1' www/*/dists/stable/Release.keyring | wc -l)" 2
  succeeds sign -k online.key demo_1_all.deb --store unused.db
  refuses 3 revoked verify demo_1_all.deb
done

# The hook, still with the old key, publishes nothing.
exits 255 reprepro --basedir www/debian export
stderr_has revoked

for block in 4 5 6 7; do follow_block $page $block "$here"; done
updates_to 1
succeeds apt status
installs 1
installs 1 tool

# Neither stolen key counts any more.
CONTENT=forged build 666 tool
exits 0 gpg --batch --yes --local-user archive@example.org --clearsign --output "$archive/dists/stable/InRelease" \
  "$archive/dists/stable/Release"
sign_with online-2
updates_to 1
apt_said NO_PUBKEY
equal "$(candidate tool)" 1
rm -r "$archive"/dists/stable/{Release.keyring,Release.spxsig,spxsig}
sign_with online --store unused.db
update_refused revoked
