#!/bin/bash
# A report-only enrolment checks and records, refuses nothing, and says what it would have refused.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

is_ready() {
  succeeds --json apt status
  json_is '[.state, .would_refuse]' '["report-only",null]'
}

# would_refuse TEXT
would_refuse() {
  succeeds trust check
  stderr_has "$1"
  succeeds --json apt status
  json_is .state report-only
  json_is ".would_refuse | contains(\"$1\")" true
}

# Enrolling takes nothing away, not even the lists.
build 1.0
new_client
add_source_line "$mirror"
updates_to 1.0
enrol "$mirror" --report-only
enrolment=$(echo "$root"/etc/spxsign/sources.d/*.enrolment)
grep -qx 'Enforce: no' "$enrolment"
installs 1.0
apt_said 'spxsign would have refused'
refuses 3 unsigned apt status --strict

# No signature yet, then a good one.
updates_to 1.0
apt_said 'spxsign would have refused it (unsigned)'
would_refuse 'would have been refused (unsigned)'
publish 2.0
updates_to 2.0
installs 2.0
stderr_lacks spxsign
is_ready
json_is '[.last_success != null, .last_refusal.current]' '[true,false]'

# A forgery goes through, and both parts record it.
save good
forge
updates_to 666
installs forged
would_refuse 'would have been refused (altered)'
json_is '.last_package | [.current, (.cause | contains("demo_666"))]' '[true,true]'

# The policy is the administrator's own, and does not count a package that is only reported.
succeeds apt policy --require-all
install_refused 'no enrolled source offers'
restore good
exits 0 apt-get update
exits 0 apt-get install -y --allow-downgrades demo=2.0
succeeds apt policy --no-require-all

# OpenPGP still counts, as does a server that is down.
publish 3.0
sed -i 's/^Origin: Example/Origin: Changed/' "$stable/InRelease"
update_fails --error-on=any
sign_openpgp
fault '*' all 503
apt-get update >/dev/null 2>&1 || true
equal "$(candidate)" 2.0
no_faults

# Nor does anything else of ours stand in the way: signatures out of reach, a lost store, a faulty enrolment.
fault '*spxsig*' all 503
updates_to 3.0
no_faults
publish 4.0
cp "$SPXSIGN_STORE" store.good
echo damaged >"$SPXSIGN_STORE"
updates_to 4.0
installs 4.0
cp store.good "$SPXSIGN_STORE"
publish 5.0
echo 'Colour: blue' >>"$enrolment"
updates_to 5.0
installs 5.0
would_refuse 'no field called Colour'
sed -i /Colour/d "$enrolment"

# A doubt about Enforce itself is settled by enforcing.
sed 's/^Enforce: no/Enforce: yes/' "$enrolment" >"${enrolment%/*}/0.enrolment"
update_refused conflict
rm "${enrolment%/*}/0.enrolment"
sed -i 's/^Enforce: no/Enforce: later/' "$enrolment"
update_refused malformed

# A lag that the grace period would cover is not reported as a refusal, though apt moves on.
enrol "$mirror" --report-only --grace 12h
updates_to 5.0
build 6.0
for _ in 1 2; do
  updates_to 6.0
  apt_said 'spxsign would keep the old lists'
  is_ready
done

# Enforcing drops the lists that only got in by being reported.
enrol "$mirror"
equal "$(apt-cache madison demo)" ''
update_refused altered

# A repository with no release at all, and no strong digests, which apt has been told to trust.
rm "$stable"/{InRelease,Release,Release.gpg,main/binary-all/Packages.gz}
sed -i '/^SHA/d' "$stable/main/binary-all/Packages"
new_client
add_source_line "$mirror" 'trusted=yes arch=all'
configure 'APT::Get::AllowUnauthenticated "true"; Acquire::ForceHash "MD5Sum";'
enrol "$mirror" --report-only
updates_to 6.0
installs 6.0

# One source that only reports excuses nothing about another.
publish 7.0
SUITE=testing build 1.0 other
new_client
add_source_line "$mirror"
add_source_line "$mirror" '' 'testing main'
enrol "$mirror" --suite testing --report-only
enrol "$mirror" --suite stable
updates_to 7.0
installs 1.0 other
sed -i '1s/spx+//' "$root/etc/apt/sources.list"
forge
updates_to 666
install_refused 'has not accepted'
