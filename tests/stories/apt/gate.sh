#!/bin/bash
# The gate stops what the transport cannot see, and nothing else.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
cache=$root/var/cache/apt/archives

# A second repository, which is not enrolled.
archive=$PWD/www/security build 1.0 fix
security=${mirror%/*}/security

# A plain duplicate that stands first takes the source away from the transport.
publish 1.0
save good
enrolled_client
add_source_line "$security"
updates_to 1.0
cp "$root/etc/apt/sources.list" sources.good
sed 's/spx+//' sources.good | cat - sources.good >"$root/etc/apt/sources.list"
forge
save forged
updates_to 666
install_refused 'a release that spxsign has not accepted'
refuses 3 unsigned apt status
installs 1.0 fix
exits 0 apt-get remove -y fix

# With the duplicate gone, one update heals it, though the forged release has the later date.
cp sources.good "$root/etc/apt/sources.list"
restore good
updates_to 1.0
installs 1.0

# Forged lists from before an enrolment that came as a file.
cp -a "$root/etc/spxsign" enrolments
cp "$root"/etc/apt/apt.conf.d/*spxsign gate.conf
cp "$SPXSIGN_STORE" store.db
restore forged
new_client
add_source_line "$mirror"
add_source_line "$security"
updates_to 666
cp -a enrolments "$root/etc/spxsign"
cp gate.conf "$root/etc/apt/apt.conf.d/50spxsign"
install -D store.db "$SPXSIGN_STORE"
cp sources.good "$root/etc/apt/sources.list"
install_refused 'a release that spxsign has not accepted'
present "$cache/demo_666_all.deb"

# Enrolling throws those lists away, and the downloads too.
enrol "$mirror"
equal "$(candidate)" ''
absent "$cache/demo_666_all.deb"
restore good
updates_to 1.0

# apt reuses a download of the right size without hashing it.
cp "$archive/pool/stable/demo_1.0_all.deb" "$cache"
flip_byte "$cache/demo_1.0_all.deb" 30
install_refused 'is not the demo 1.0 (all) that'
exits 0 apt-get clean

# An index that was changed after apt had checked it.
index=$(echo "$lists"/*debian*_Packages)
cp "$index" index.good
sed -i 's/^Section: .*/Section: changed/' "$index"
install_refused 'is not what the repository'
cp index.good "$index"

# A damaged store holds back the enrolled source alone.
cp "$SPXSIGN_STORE" store.db
echo damaged >"$SPXSIGN_STORE"
install_refused trust.db
installs 1.0 fix
cp store.db "$SPXSIGN_STORE"

# A local package is checked if it has a signature beside it.
mkdir 'local files'
package="$PWD/local files/tool_1.0_all.deb"
make_deb "$package" tool 1.0
exits 0 apt-get install -y "$package"
make_key stranger
succeeds sign -k stranger.key "$package"
install_refused "$(fingerprint stranger | cut -c-8)" "$package"
succeeds sign -k publisher.key "$package"
exits 0 apt-get install -y --reinstall "$package"
cp "$package" signed.deb
CONTENT=forged make_deb "$package" tool 1.0
install_refused tool_1.0_all.deb "$package"
cp signed.deb "$package"

# The strict policy refuses whatever is covered by neither an enrolled source nor a signature.
succeeds apt policy --require-all
succeeds apt policy --json
json_is .require_all true
installs 1.0
exits 0 apt-get install -y --reinstall "$package"
install_refused 'no enrolled source offers' fix
rm "$package.spxsig"
install_refused 'no enrolled source offers' "$package"
exits 0 apt-get remove -y tool
exits 0 apt-get install -y --reinstall fix -o Spxsign::Require-All=false
succeeds apt disable "$security"
stderr_has 'apt policy --no-require-all'
succeeds apt policy --no-require-all
installs 1.0 fix

# A list of sources that apt can read does not stop the gate.
printf '%s\n' '  # An indented note' 'Types: deb' "URIs: $security" 'Suites: old' 'Components: main' 'Enabled: no' \
  >"$root/etc/apt/sources.list.d/old.sources"
installs 1.0 fix

# apt takes a stray line for part of the next field's name. So does the gate.
sed -i '/^Enabled/i stray' "$root/etc/apt/sources.list.d/old.sources"
installs 1.0 fix
rm "$root/etc/apt/sources.list.d/old.sources"

# Lists that a key signed stop counting when that key is revoked.
succeeds trust revoke --yes "$(fingerprint publisher)"
install_refused revoked

# Without the program, the enrolled source fails and apt still installs from the others.
sed -i "s|$SPXSIGN_APT|$PWD/removed|g" "$root"/etc/apt/apt.conf.d/*spxsign
update_fails
installs 1.0 fix
