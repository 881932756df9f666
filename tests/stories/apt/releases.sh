#!/bin/bash
# Releases that are odd, but that apt takes, are signed and installed. What apt refuses draws a warning.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
verify=(repo verify -p publisher.pub)

# edited VERSION SED_SCRIPT: the next release, edited before it is signed.
edited() {
  build "$1"
  sed -i "$2" "$stable/Release"
  sign_openpgp
}
dated() { edited "$1" "s/^Date:.*/Date: $(date -u -d "@$((last_date + 60))" "+$2")/"; }

publish 1
enrolled_client
version=1
# shellcheck disable=SC2016 # The dollars are sed's.
for edit in '/^Architectures/a arm64' '1i Suite: other' '1{x;p;x}' '/^Architectures/a # ours' \
  '/^Architectures/a - ours' '$a \\nSuite: other'; do
  edited $((++version)) "$edit"
  sign_with publisher --strict
  stderr_has 'only clients newer than 0.1.0'
  updates_to $version
done
edited 9 '/^SHA256:/a \ d41d8cd98f00b204e9800998ecf8427e - README'
sign_with publisher --strict
stderr_has 'only clients newer than 0.1.0'
updates_to 9
dated 10 '%a %b %e %T %Y'
sign_with publisher --json
json_is .date "$(date -u -d "@$last_date" +%FT%TZ)"
updates_to 10
installs 10

# Without a Date that can be read, the signature's date is the floor, however quickly releases follow.
# apt alone would take the first such release for older than the one that it has, and stay behind for good.
edited 11 /^Date/d
sign_with publisher --json
signed=$(jq -r .date "$stdout")
save first
updates_to 11
dated 12 '%F %T UTC'
sign_with publisher --strict
updates_to 12
succeeds apt status
save second
restore first
update_refused rollback
# Signing it again keeps its date.
sign_with publisher --json
json_is .date "$signed"
succeeds "${verify[@]}" --json "$stable"
json_is .date "$signed"
update_refused rollback
# The publisher may go back to it, and then the second is the old one.
cp "$scratch/saved-second/dists/stable/Release.spxsig" "$stable"
sign_with publisher --strict
updates_to 11
restore second
update_refused rollback
# A countersigner knows a release that it has seen replaced.
for name in first second; do restore $name && sign_with publisher --output elsewhere; done
restore first
refuses 3 rollback repo sign -k publisher.key --expires 7d --output elsewhere "$stable"

# A Release that lists all there is, itself and our files too, can be signed again and again.
rm -rf "$archive"
publish 20
for name in README gone.tmp main/binary-all/Release; do echo old >"$stable/$name"; done
build 21
echo old >"$stable/main/Release"
(cd "$stable" && find . -type f -printf '%P\n' | while read -r name; do
  echo " $(sha256sum <"$name" | cut -c-64) $(stat -c %s "$name") $name"
done) >listing
echo " $(sha256sum </dev/null | cut -c-64) 0 Release" >>listing
cat listing >>"$stable/Release"
sign_openpgp
echo new >"$stable/README"
rm "$stable/gone.tmp"
sign_with publisher --strict
sign_with publisher --strict
succeeds "${verify[@]}" --deep "$archive"
stderr_has 'README and 1 more are not as it lists'
enrolled_client
updates_to 21
installs 21

# What apt itself refuses.
# shellcheck disable=SC2016
for edit in "1a Valid-Until: $(TZ=Etc/GMT-2 date -R -d '+90 days')" '1a Valid-Until: soon' '$a the end' \
  '1a MD5Sum:\n 00 1 two words'; do
  edited 22 "$edit"
  fails 3 repo sign -k publisher.key --expires 7d --strict "$stable"
  sign_with publisher
  stderr_has 'apt will refuse it'
  update_fails
done
