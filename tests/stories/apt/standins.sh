#!/bin/bash
# One well-signed release cannot stand in for another.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
verify=(repo verify -p publisher.pub)

# A release for testing is no flat repository just because it lists a Packages file at its top.
for components in with without; do
  rm -rf "$archive"
  SUITE=testing build 2.0
  cp "$archive/dists/testing/main/binary-all/Packages" "$archive/dists/testing"
  [[ $components == with ]] || rm -r "$archive/dists/testing/main"
  SUITE=testing write_release
  SUITE=testing sign_openpgp
  SUITE=testing sign_with publisher
  succeeds "${verify[@]}" "$archive/dists/testing"
  mv "$archive/dists/testing" "$stable"
  for operand in "$stable" "$stable/InRelease" "$archive"; do refuses 3 suite "${verify[@]}" "$operand"; done
  enrolled_client
  update_refused suite
  [[ $components == without ]] || refuses 3 suite repo sign -k publisher.key --expires 1d --output elsewhere "$stable"
done

# A flat repository that lies under dists/ verifies where it was signed.
sign_with publisher
succeeds "${verify[@]}" "$stable"
enrolled_client "$mirror" '' dists/stable/
updates_to 2.0
# One whose signature names no path, as with 0.1.0 or an offline key, passes as flat and no more.
mv "$stable" flat
succeeds request create -p publisher.pub --expires 1d -o ask flat
succeeds request sign -k publisher.key --yes -o answer ask
succeeds request apply answer
mv flat "$stable"
succeeds "${verify[@]}" "$stable"
stderr_has 'not signed for dists/stable'

# A suite's release would leave a flat source without packages, and its date would shut out the real one.
rm -rf "$archive"
flat=www/flat
mkdir $flat
make_deb $flat/demo_1.0_all.deb demo 1.0
(cd $flat && apt-ftparchive packages . >Packages)
write_release $flat
sign_openpgp $flat
succeeds repo sign -k publisher.key --expires 60d $flat
enrolled_client "${mirror%/*}/flat" '' ./
updates_to 1.0
publish 2.0
mv $flat genuine
cp -R "$stable" $flat
update_refused suite
refuses 3 suite "${verify[@]}" "${mirror%/*}/flat" --suite ./
rm -r $flat
mv genuine $flat
updates_to 1.0
# And the other way round, though the flat one calls itself stable.
enrolled_client
updates_to 2.0
write_release $flat
sign_openpgp $flat
succeeds repo sign -k publisher.key --expires 60d $flat
mv "$stable" genuine
cp -R $flat "$stable"
update_refused suite
refuses 3 suite "${verify[@]}" "$mirror" --suite stable
rm -r "$stable"
mv genuine "$stable"
updates_to 2.0

# Two repositories with one key, Origin and suite are told apart by any other field.
rm -rf "$archive"
FIELDS='Label: Example Pro' publish 1.0
save pro
FIELDS='Label: Example Free' publish 2.0
save free
publish 3.0
save unlabelled
restore free
enrolled_client
updates_to 2.0

pin=(apt enable "$mirror" --trust example --origin Example --expect 'label=Example Pro' --expect Components=main)
succeeds "${pin[@]}"
equal "$(candidate)" ''
update_refused unexpected
apt_said 'its label is "Example Free", not the expected "Example Pro"'
restore unlabelled
update_refused unexpected
FIELDS='Label: Example Pro' publish 4.0
updates_to 4.0
installs 4.0
succeeds "${pin[@]}"
stdout_has 'enrolled already'

# The pin holds for lists that apt has already.
sed -i 's/Example Pro/Example Max/' "$root"/etc/spxsign/sources.d/*.enrolment
install_refused 'not the expected "Example Max"'
for wrong in Label Label= 'Two words=x' 'Label= x'; do
  refuses 2 usage apt enable "$mirror" --trust example --origin Example --expect "$wrong"
done
