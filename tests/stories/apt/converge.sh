#!/bin/bash
# Commands that configuration management repeats come to rest, and say whether they changed anything.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

# changes_once ARGUMENT...
changes_once() {
  local changed
  for changed in true false; do
    succeeds --json "$@"
    json_is .changed "$changed"
  done
}

publish 1.0
SUITE=testing publish 1.0 other
succeeds --json keygen --no-passphrase second
json_is .changed true
succeeds --json sign -k second.key publisher.pub
json_is .changed true
new_client
changes_once trust add --yes --name example publisher.pub
changes_once trust add --yes --name second second.pub --kinds deb
succeeds key revoke -k second.key --yes -o second.revocation
changes_once trust update second.revocation
changes_once trust revoke --yes "$(fingerprint publisher | tr 0-9a-f 1-9a-f0)"
succeeds --json trust remove second
json_is .changed true
changes_once apt policy --require-all
changes_once apt policy --no-require-all

# Ansible's apt_repository adds its line whenever that is not there, letter for letter.
list=$root/etc/apt/sources.list
echo '# ours' >"$list"
enable=(apt enable "$mirror" --trust example --origin Example)
for run in 1 2 3; do
  add_source_line "$mirror"
  succeeds "${enable[@]}"
  ((run == 1)) || stderr_has 'put spx+ into its copy'
  equal "$(<"$list")" "# ours"$'\n'"deb [signed-by=$openpgp_keyring ] spx+$mirror stable main"
  updates_to 1.0
done
succeeds --json "${enable[@]}"
json_is .changed false

# A line that differs is no copy.
add_source_line "$mirror" '' 'testing main'
changes_once "${enable[@]}"
equal "$(grep -c spx+ "$list")" 2
changes_once apt disable "$mirror"

# terms SUITE: its Signatures and Grace.
terms() { awk -v RS= "/Suites: $1\n/" "$root"/etc/spxsign/sources.d/* | sed -n 's/^\(Signatures\|Grace\): //p' | xargs; }

# A second suite is signed where the first is, and repeating the two commands changes nothing.
mkdir www/signatures
cp -a "$archive/dists" www/signatures
rm -r "$archive"/dists/*/{Release.spxsig,spxsig}
signatures=${mirror%/*}/signatures/
for changed in true false; do
  succeeds --json "${enable[@]}" --suite stable --signatures "$signatures" --grace 12h
  json_is .changed "$changed"
  succeeds --json "${enable[@]}" --suite testing
  json_is .changed "$changed"
done
equal "$(terms testing)" "$signatures 12h"
updates_to 1.0
installs 1.0 other

# It follows the first when it is enrolled again, unless it is told to do without.
succeeds "${enable[@]}" --suite stable --signatures "$signatures" --grace 6h
succeeds "${enable[@]}" --suite testing
equal "$(terms testing)" "$signatures 6h"
succeeds "${enable[@]}" --suite testing --signatures '' --grace 0s
succeeds "${enable[@]}" --suite testing
equal "$(terms testing)" ''

# The way for a fleet: the files of docs/fleet.md, and no command but apt's.
rm -r "$root/etc/spxsign" "$root/var/lib/spxsign"
install -D -m 644 publisher.pub "$root/etc/spxsign/sources.d/example.keyring"
# shellcheck disable=SC2016
sed -n '/^spxsign-enrolment: 1$/ { :more N; /```/!b more; /example.keyring/ { s/```//p; q } }' "$project/docs/fleet.md" |
  sed "s,https://example.org/debian,$mirror," >"$root/etc/spxsign/sources.d/example.enrolment"
cp -a www/signatures/dists "$archive"
updates_to 1.0
succeeds --json apt status
json_is 'map([.state, .would_refuse]) | unique' '[["report-only",null]]' --slurp
sed -i /^Enforce/d "$root/etc/spxsign/sources.d/example.enrolment"
succeeds apt status --strict
