#!/bin/bash
# Enrolling edits the scheme and nothing else, can be repeated, and can be undone.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
etc=$root/etc/apt
enrolments=$root/etc/spxsign/sources.d

publish 1.0
ORIGIN='Example Backports' SUITE=backports publish 1.0 extra
archive=$PWD/www/other build 1.0 other
other=${mirror%/*}/other

new_client
printf '%s\r\n' "# deb $mirror stable main" "deb-src	[ signed-by=$openpgp_keyring ]  $mirror/ stable main # ours" \
  >"$etc/sources.list"
printf '%s\n' '# Two repositories' 'Types: deb' "URIs: $other" "# $mirror" "  $mirror" 'Suites: stable' \
  'Components: main' >"$root/etc/linked.sources"
printf 'Signed-By: %s' "$openpgp_keyring" >>"$root/etc/linked.sources"
chmod 600 "$root/etc/linked.sources"
ln -s ../../linked.sources "$etc/sources.list.d/two.sources"
echo "deb $mirror stable main" >"$etc/sources.list.d/old.list.save"
cp -a "$root/etc" etc.before
unchanged() { diff -r --no-dereference "$1" "$root/etc" >&2 || fail "the configuration differs from $1"; }

# A mistake changes nothing.
refuses 3 unknown apt enable "$mirror" --trust example --origin Example
succeeds trust add --yes --name example publisher.pub
refuses 2 usage apt enable "$mirror" --trust example
refuses 2 usage apt enable "$mirror" --trust example --origin $'Example\nTrust: other'
refuses 2 usage apt enable ftp://127.0.0.1/debian --trust example --origin Example
refuses 2 usage apt enable "$mirror/typo" --trust example --origin Example
stderr_has "$mirror"
refuses 2 usage apt disable "$mirror/typo"
succeeds apt disable "$mirror"
unchanged etc.before

: >"$requests"
succeeds apt enable "$mirror" --trust example --origin Example
equal "$(cat "$requests")" ''
for file in apt/sources.list linked.sources; do
  equal "$(grep -c "^[^#]*spx+$mirror" "$root/etc/$file")" 1
  sed 's/spx+//' "$root/etc/$file" | cmp -s - "etc.before/$file" || fail "more than the scheme changed in $file"
done
same "$etc/sources.list.d/old.list.save" etc.before/apt/sources.list.d/old.list.save
equal "$(stat -c %a "$root/etc/linked.sources")" 600
updates_to 1.0

succeeds apt status --json
json_is 'map([.uri, .state, .trust])' "[[\"$mirror/\",\"protected\",\"example\"],[\"$other/\",\"unprotected\",null]]" --slurp
succeeds apt status
stdout_has "$other stable: not protected"

# Again, in another spelling: nothing changes, and the lists stay.
cp -a "$root/etc" etc.enrolled
succeeds apt enable "spx+$mirror/" --trust example --origin Example
unchanged etc.enrolled
equal "$(candidate)" 1.0

# What was accepted under one key does not count once the source is given to another.
make_key successor
succeeds trust add --yes --name successor successor.pub
succeeds apt enable "$mirror" --trust successor --origin Example
equal "$(candidate)" ''
update_refused unknown
succeeds apt enable "$mirror" --trust example --origin Example
updates_to 1.0

# A suite with an origin of its own gets an enrolment of its own.
add_source_line "$mirror" '' 'backports main'
refuses 3 unsigned apt status
succeeds apt enable "$mirror" --trust example --origin 'Example Backports' --suite backports
updates_to 1.0
installs 1.0 extra
sed -i '$d' "$etc/sources.list"

succeeds apt disable --all
rm -r "$root/etc/spxsign" "$etc"/apt.conf.d/*
unchanged etc.before
updates_to 1.0

# One stanza cannot be protected by halves.
new_client
printf '%s\n' 'Types: deb' "URIs: $mirror" 'Suites: stable backports' 'Components: main' >"$etc/sources.list.d/a.sources"
succeeds trust add --yes --name example publisher.pub
refuses 2 usage apt enable "$mirror" --trust example --origin Example --suite stable
stderr_has backports

# With --no-edit the sources are the administrator's to change.
new_client
add_source_line "$mirror"
enrol "$mirror" --no-edit
equal "$(grep -c spx+ "$etc/sources.list")" 0
sed -i 's/http:/spx+http:/' "$etc/sources.list"
updates_to 1.0

# Disabling takes a repository's stanzas out of a file that was written by hand, and leaves the others.
stanza() { printf '%s\n' "# $1" 'spxsign-enrolment: 1' "URI: $2" "Suites: $1" 'Origin: Example' 'Trust: example' ''; }
(stanza one "$other" && stanza stable "$mirror" && stanza three "$other") >"$enrolments/site.enrolment"
succeeds apt disable "$other"
equal "$(grep -v '^#' "$enrolments/site.enrolment" | grep .)" "$(stanza stable "$mirror" | grep -v '^#')"
updates_to 1.0

# A vendor's package ships a key and an enrolment, and runs nothing.
rm -r "$enrolments" "$(dirname "$SPXSIGN_STORE")"
install -Dm644 publisher.pub "$root/usr/share/keyrings/example.pub"
vendor=$root/usr/share/spxsign/sources.d
mkdir -p "$vendor"
printf '%s\r\n' $'\xef\xbb\xbfspxsign-enrolment: 1' "URI: $mirror" 'Origin: Example' \
  'Keyring: /usr/share/keyrings/example.pub' >"$vendor/example.enrolment"
echo '<html>' >"$vendor/another-vendor.enrolment"
updates_to 1.0
installs 1.0
refuses 4 malformed apt status
forge
update_refused altered
rm "$vendor/another-vendor.enrolment"

# That key counts for its source alone.
echo text >note
succeeds sign -k publisher.key note
fails 3 verify note

# The administrator has the last word.
succeeds apt disable "$mirror"
present "$vendor/example.enrolment"
updates_to 666
installs forged
