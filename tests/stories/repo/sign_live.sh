#!/bin/bash
# repo sign URI countersigns a release of which there is no local copy.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
new_client
mkdir tmp
export TMPDIR=$PWD/tmp
signed=out/dists/stable
sign=(repo sign -k publisher.key --suite stable --output out)
checked=("${sign[@]}" --openpgp-keyring openpgp.gpg)
live=("${checked[@]}" "$mirror" --expires 7d)

build 1.0
save old
build 2.0
save current
refuses 2 usage "${sign[@]}" "$mirror" --expires 7d
refuses 2 usage repo sign -k publisher.key --suite stable --openpgp-keyring openpgp.gpg "$mirror" --expires 7d
refuses 2 usage repo sign -k publisher.key --output out "$mirror" --expires 7d
refuses 2 usage "${checked[@]}" "$archive" --expires 7d
refuses 2 usage "${live[@]}" --recursive
refuses 2 usage "${checked[@]}" "$mirror"
stderr_has "$mirror/dists/stable/InRelease: has no Valid-Until"
absent out

# It fetches the release alone, and one suite's failure stops no other.
: >"$requests"
fails 4 "${live[@]}" --suite nowhere --json
json_is 'map([.file, .reason, .changed]) | sort' \
  "[[\"$mirror/dists/nowhere\",\"unreadable\",null],[\"$mirror/dists/stable\",\"ok\",true]]" --slurp
equal "$(grep -c dists/stable "$requests")" 1
succeeds repo verify -p publisher.pub --signatures out "$archive"
same "$signed/InRelease.kept" "$stable/InRelease"

# A signature with most of its time left stays, so that clients have nothing to fetch. Anything else is news.
changed_is() {
  succeeds "${checked[@]}" "$mirror" --json "${@:2}"
  json_is .changed "$1"
}
before=$(stat -c '%n %i %y' "$signed"/*.* "$signed"/spxsig/*)
changed_is false --expires 7d
changed_is false --expires 9d
equal "$(stat -c '%n %i %y' "$signed"/*.* "$signed"/spxsig/*)" "$before"
changed_is true --expires 10d
changed_is true --expires never
changed_is false --expires never
changed_is true --expires 7d
for file in "$signed/InRelease.kept" "$signed"/spxsig/*; do
  rm "$file"
  changed_is true --expires 7d
done
for file in "$signed/Release.spxsig" "$signed"/spxsig/*; do flip_byte "$file" -100; done
changed_is true --expires 7d
make_key lost
succeeds key revoke -k lost.key -o lost.revocation --yes
changed_is true --expires 7d --revocation lost.revocation
changed_is false --expires 7d --revocation lost.revocation
cp -r out out.good

# What a hostile upstream might serve. The message names the URI, and never its password.
restore old
refuses 3 rollback "${checked[@]}" "http://reader:s3cret@127.0.0.1:$port/private/debian" --expires 7d
stderr_has "127.0.0.1:$port/private/debian/dists/stable/InRelease"
stderr_lacks s3cret
restore current
sed -i 's/^Origin: .*/Origin: Forged/' "$stable/InRelease"
refuses 1 invalid "${live[@]}"
SUITE=testing build 3.0
cp "$archive/dists/testing/InRelease" "$stable"
refuses 3 suite "${live[@]}"
restore current
refuses 3 stale "${live[@]}" --max-age 1h
refuses 3 stale repo sign -k publisher.key --expires 7d --output out --max-age 1h "$archive"
fault '*/InRelease' all 503
refuses 4 unreadable "${live[@]}"
no_faults
exits 0 diff -r out out.good

# An archive with no InRelease. The kept one would now be an older release.
build 4.0
rm "$stable/InRelease"
fault '*/Release.gpg' 1 503
refuses 4 unreadable "${live[@]}"
succeeds "${live[@]}" --max-age 2d
absent "$signed/InRelease.kept"
rm "$stable/Release.gpg"
refuses 3 unsigned "${live[@]}"

# A Valid-Until is upstream's affair, and no reason to sign again.
FIELDS="Valid-Until: $(date -Ru -d '2 days')" build 5.0
changed_is true --expires 7d --strict
changed_is false --expires 7d

# A flat repository's signatures go where its clients look, and its release is no stand-in for a suite's.
mkdir "$archive/flat"
cp "$stable/main/binary-all/Packages" "$archive/flat"
SUITE=flat write_release "$archive/flat"
sign_openpgp "$archive/flat"
succeeds repo sign -k publisher.key --suite flat/ --output out --openpgp-keyring openpgp.gpg "$mirror" --expires 7d
succeeds repo verify -p publisher.pub --suite flat/ --signatures out "$mirror"
cp "$archive/flat/InRelease" "$stable"
refuses 3 suite "${live[@]}"
equal "$(ls -A tmp)" ''
