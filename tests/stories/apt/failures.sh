#!/bin/bash
# Whatever breaks, nothing new is accepted and the last good lists stay.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

publish 1.0
enrolled_client
updates_to 1.0
publish 2.0

cp "$SPXSIGN_STORE" store.good
head -c 8192 /dev/urandom >"$SPXSIGN_STORE"
update_refused store
rm "$SPXSIGN_STORE"
update_refused unknown
cp store.good "$SPXSIGN_STORE"

# The transport is missing, or dies with a request in its hands; or apt's own method does.
printf '#!/bin/sh\nprintf "100 Capabilities\\nVersion: 1.0\\n\\n"\nread -r _\nexit 1\n' >dying
chmod +x dying
update_fails -o "Dir::Bin::Methods::spx+http=$PWD/missing"
update_fails -o "Dir::Bin::Methods::spx+http=$PWD/dying"
for method in missing dying; do
  update_fails -o "Dir::Bin::Methods::http=$PWD/$method"
  apt_said 'spxsign refused it'
done

# A source that uses the transport but has no usable enrolment.
enrolment=$(echo "$root"/etc/spxsign/sources.d/*)
mv "$enrolment" enrolment.good
update_refused unknown
apt_said 'is not enrolled'
sed 's/^Trust/Turst/' enrolment.good >"$enrolment"
update_refused malformed
apt_said Turst
cp enrolment.good "$enrolment"

# One source is refused, and the other is updated all the same.
forge
SUITE=testing publish 1.0 other
add_source_line "spx+$mirror" '' 'testing main'
update_refused altered
equal "$(candidate other)" 1.0
installs 1.0 other

# A network that is down is a warning, as it is without us.
kill "$server"
wait "$server" || true
updates_to 1.0
stderr_has 'W: '
