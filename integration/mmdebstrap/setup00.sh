#!/bin/sh
# Enrols the new system before apt first runs for it.
# shellcheck source=integration/mmdebstrap/common.sh
. "$(dirname "$0")/common.sh"
enrolments=${SPXSIGN_ENROLMENTS:-/etc/spxsign/sources.d}

# By name, so that a secret key which lies beside them stays out of the image.
for file in "$enrolments"/*.enrolment "$enrolments"/*.keyring "$enrolments"/*.pub; do
  [ ! -e "$file" ] || install -D -m 644 -t "$root/etc/spxsign/sources.d" -- "$file"
done
[ -n "$(find "$root/etc/spxsign" -name '*.enrolment' 2>/dev/null)" ] ||
  refuse "$enrolments holds no enrolment" 'name the folder with the enrolments and their keyrings in SPXSIGN_ENROLMENTS'

require_transport_alone
require_enforcement

# mmdebstrap separates these with commas. apt takes a word for a file if it starts with a slash or a dot.
case ,${MMDEBSTRAP_INCLUDE:-} in
*,/* | *,.*)
  refuse 'nothing would verify a file that --include names' 'put it into a repository that is signed and enrolled'
  ;;
esac

# apt takes a package from its cache if the size fits, and does not hash it.
[ -z "$(find "$root/var" -path '*/cache/apt/archives/*.deb')" ] ||
  refuse "nothing would verify the packages that are in apt's cache already" 'use a caching proxy instead'
