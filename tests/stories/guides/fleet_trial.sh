#!/bin/bash
# "Enforce: no" lets an unsigned release in only while that is what the administrator says, and never into an image.
# shellcheck source=tests/stories/guides/fleet_page.sh
source "$(dirname "$0")/fleet_page.sh"
needs mmdebstrap iconv

upstream 1.0
countersign
fleet_client
enrolment=$root/etc/spxsign/sources.d/debian.enrolment
cp "$enrolment" enforced
sed 's/^Grace: .*/Enforce: no/' enforced | tee trial >"$enrolment"
ALSO=spxsign-client upstream 2.0
updates_to 2.0
apt_said 'would have refused'

# The trial ends with an edit and no command. What it let into the lists cannot be installed.
cp enforced "$enrolment"
install_refused 'has not accepted'
fails 3 apt status
updates_to 1.0
installs 1.0

# A slip in the administrator's file does not hand the source back to a vendor's trial.
install -D -m 644 -t "$root/usr/share/spxsign/sources.d" countersign.pub
cp trial "$root/usr/share/spxsign/sources.d/vendor.enrolment"
sed -i 's/^URI:/URL:/' "$enrolment"
update_refused altered
installs 1.0
fails 3 apt status
stderr_has debian.enrolment
# A slip in another vendor's file ends nobody's trial.
mv "$enrolment" "$root/usr/share/spxsign/sources.d"
updates_to 2.0

# image_from ENROLMENT
image_from() {
  rm -rf image
  install -D "$1" enrolments/debian.enrolment
  cp countersign.pub enrolments
  SPXSIGN_ENROLMENTS=$PWD/enrolments mmdebstrap --mode=chrootless --skip=check/chrootless --skip=check/qemu \
    --variant=custom --architectures=amd64 --include=demo,spxsign-client --hook-dir="$project/integration/mmdebstrap" \
    --aptopt="Dir::Bin::Methods::spx+http \"$SPXSIGN_APT\"" --aptopt="APT::Sandbox::User \"$(id -un)\"" \
    stable image "$root/etc/apt/sources.list.d/debian.sources" >"$stdout" 2>"$stderr"
}

sed 's/$/\r/' trial | iconv -t UTF-16 >windows
sed 's/^Enforce: no/enforce:\n false/' trial >folded
for file in trial windows folded; do
  ! image_from "$file" || fail "it built an image from an unsigned release with the enrolment $file"
  stderr_has 'debian.enrolment only reports'
  absent image/usr/share/demo
done
countersign
sed 's/^Enforce: no/# &\nEnforce: yes/' trial >ended
image_from ended || fail 'it built no image'
equal "$(cat image/usr/share/demo/content)" 2.0
