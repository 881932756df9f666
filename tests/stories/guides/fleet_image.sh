#!/bin/bash
# mmdebstrap with our hook takes only verified packages. The system here has two empty ones; packaging/check-fleet
# builds Debian with the page's own commands.
# shellcheck source=tests/stories/guides/fleet_page.sh
source "$(dirname "$0")/fleet_page.sh"
needs mmdebstrap

ALSO=spxsign-client upstream 1.0
countersign
fleet_client
export SPXSIGN_ENROLMENTS=$PWD/enrolments
cp -r "$root/etc/spxsign/sources.d" enrolments
cp countersign.key enrolments
cp "$root/etc/apt/sources.list.d/debian.sources" .
plain="deb [trusted=yes] http://127.0.0.1:$port/moved/debian stable main"
package=$archive/pool/main/1.0/demo_1.0_all.deb
hook=--hook-dir=$project/integration/mmdebstrap

# bootstrap ARGUMENT...
bootstrap() {
  rm -rf image
  mmdebstrap --mode=chrootless --skip=check/chrootless --skip=check/qemu --variant=custom --architectures=amd64 --include=demo \
    --aptopt="Dir::Bin::Methods::spx+http \"$SPXSIGN_APT\"" --aptopt="APT::Sandbox::User \"$(id -un)\"" stable image debian.sources "$@"
}

# stops TEXT ARGUMENT...: before anything is installed.
stops() {
  ! bootstrap "${@:2}" >"$stdout" 2>"$stderr" || fail "it built an image with ${*:2}"
  stderr_has "$1"
  [[ ! -s image/var/lib/dpkg/status ]] || fail 'a package was installed'
}

# It needs no wait for the countersigner either.
ALSO=spxsign-client upstream 2.0
exits 0 bootstrap "$hook" --include=spxsign-client
equal "$(cat image/usr/share/demo/content)" 1.0
present image/etc/spxsign/sources.d/debian.enrolment
absent image/etc/spxsign/sources.d/countersign.key

stops 'nothing would verify the packages of http://127.0.0.1' "$hook" "$plain"
stops 'nothing would verify the packages of http://127.0.0.1' "$hook" \
  --setup-hook="echo '$plain' >\"\$1\"/etc/apt/sources.list"
stops 'a file that --include names' "$hook" --include="$package"
stops "in apt's cache already" --setup-hook="install -D -t \"\$1\"/var/cache/apt/archives $package" "$hook"
SPXSIGN_ENROLMENTS=$PWD/www stops 'holds no enrolment' "$hook"

! bootstrap "$hook" >"$stdout" 2>"$stderr" || fail 'it built an image that cannot update'
stderr_has 'add --include=spxsign-client'

# A mirror that can forge OpenPGP gets nothing in.
rm -r "$signatures"
stops 'spxsign refused it (unsigned)' "$hook" --include=spxsign-client
