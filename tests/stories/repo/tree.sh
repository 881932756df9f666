#!/bin/bash
# Signing and verifying a tree that apt-ftparchive made.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
binary=$stable/main/binary-all
verify=(repo verify -p "$PWD/publisher.pub")
sign=(repo sign -k publisher.key --expires 60d)
make_key publisher

add_package demo 1.0
add_source demo 1.0
build 1.0
SUITE=testing FIELDS="Valid-Until: $(date -Ru -d '+40 days')" build 2.0
refuses 3 unsigned "${verify[@]}" "$archive"

# A signature expires with Valid-Until; without one, the publisher has to say.
refuses 2 usage repo sign -k publisher.key "$stable"
succeeds repo sign -k publisher.key --json "$archive/dists/testing"
json_is .expires "$(date -u +%FT%TZ -d "$(sed -n 's/^Valid-Until: //p' "$archive/dists/testing/Release")")"
succeeds repo sign -k publisher.key --expires never --json "$stable/InRelease"
json_is .expires null

# A root stands for every suite. Both names hold one signature, over the text that sha256sum sees.
succeeds "${sign[@]}" --json "$archive"
json_is 'map(.suite)' '["stable","testing"]' --slurp
same "$stable/Release.spxsig" "$stable/spxsig/$(sha256sum <"$stable/Release" | cut -c-64)"
succeeds "${verify[@]}" --deep --json "$archive"
json_is 'map(.files)' '[3,1]' --slurp
(cd "$stable" && succeeds "${verify[@]}" --deep .)
succeeds "${verify[@]}" "$stable/Release"
refuses 3 expired "${verify[@]}" --at 61d "$stable"
refuses 3 unknown repo verify "$archive"
refuses 3 kind verify -p publisher.pub "$stable/Release"
refuses 4 unreadable "${verify[@]}" "$archive/pool"
save good

# A changed or missing package shows with --deep alone, and every one is named.
flip_byte "$archive/pool/stable/demo_1.0_all.deb" 100
echo more >>"$archive/pool/stable/demo_1.0.tar.gz"
succeeds "${verify[@]}" "$archive"
refuses 1 altered "${verify[@]}" --deep "$stable"
stderr_has demo_1.0_all.deb
stderr_has demo_1.0.tar.gz
restore good
rm "$archive/pool/testing/demo_2.0_all.deb"
refuses 4 unreadable "${verify[@]}" --deep "$archive"

# A changed index stops signing too, under its name or by its hash.
for index in Packages.gz "by-hash/SHA256/$(sha256sum <"$binary/Packages" | cut -c-64)"; do
  restore good
  mkdir -p "$binary/by-hash/SHA256"
  echo changed >"$binary/$index"
  refuses 1 altered "${verify[@]}" "$stable"
  stderr_has "$index"
  refuses 1 altered "${sign[@]}" "$stable"
  same "$stable/Release.spxsig" "$scratch/saved-good/dists/stable/Release.spxsig"
done

# An index that is there in no form fails, unless the mirror is known to be partial.
restore good
rm "$stable"/main/source/Sources*
refuses 4 unreadable "${verify[@]}" "$stable"
succeeds "${verify[@]}" --partial --deep "$stable"
succeeds "${sign[@]}" "$stable"
stderr_has main/source/Sources
rm "$binary"/Packages*
refuses 4 unreadable "${sign[@]}" "$stable"

# Release and InRelease are both checked, and must be for the suite that they lie in.
restore good
echo 'Label: added' >>"$stable/Release"
refuses 1 altered "${verify[@]}" "$stable"
refuses 1 altered "${sign[@]}" "$stable"
restore good
ln -s stable "$archive/dists/oldstable"
succeeds "${verify[@]}" "$stable"
for operand in oldstable oldstable/ oldstable/InRelease; do refuses 3 suite "${verify[@]}" "$archive/dists/$operand"; done
rm "$archive/dists/oldstable"
mv "$archive/dists/testing" "$archive/dists/unstable"
refuses 3 suite "${verify[@]}" "$archive"
refuses 3 suite "${sign[@]}" "$archive/dists/unstable"

# Even a signed index cannot point outside the repository, or unpack to more than it says.
restore good
sed -i 's|^Filename: .*|Filename: ../../publisher.pub|' "$binary/Packages"
rm "$binary/Packages.gz"
write_release
succeeds "${sign[@]}" "$stable"
refuses 4 malformed "${verify[@]}" --deep "$stable"
restore good
head -c 1000000 /dev/zero | tr '\0' '\n' | cat "$binary/Packages" - | gzip >"$binary/Packages.gz"
mv "$binary/Packages.gz" bomb.gz
write_release
echo " $(sha256sum <bomb.gz | cut -c-64) $(stat -c %s bomb.gz) main/binary-all/Packages.gz" >>"$stable/Release"
mv bomb.gz "$binary/Packages.gz"
rm "$binary/Packages"
succeeds "${sign[@]}" "$stable"
refuses 1 altered "${verify[@]}" --deep "$stable"

# A second signer joins the first with --append, and replaces it without.
restore good
make_key second
sign_with second --append
sign_with second --append
equal "$(grep -ac 'spxsign-signature: 1$' "$stable/Release.spxsig")" 2
succeeds "${verify[@]}" "$stable"
succeeds repo verify -p second.pub "$stable"
sign_with second
refuses 3 unknown "${verify[@]}" "$stable"

# --append keeps what stands under only one of a signature's two names.
make_key third
append=(repo sign --strict --append --expires 60d -k third.key "$stable")
restore good
rm -r "$stable/spxsig"
sed '1,12s/^Kind: release/Kind: later/' "$stable/Release.spxsig" >later
cat later >>"$stable/Release.spxsig"
succeeds "${append[@]}"
succeeds "${verify[@]}" "$stable"
equal "$(grep -ac '^Kind: later' "$stable/Release.spxsig")" 1
restore good
cp "$stable/Release.spxsig" first
sign_with second
cat first later >"$stable/Release.spxsig"
refuses 4 unsupported "${append[@]}"
cp first "$stable/Release.spxsig"
succeeds "${append[@]}"
for name in publisher second third; do succeeds repo verify -p $name.pub "$stable"; done
# A signature of another release takes nothing with it.
build 1.01
sign_with second
cp "$stable/Release.spxsig" other
restore good
cat other first >"$stable/Release.spxsig"
sign_with third --append
succeeds "${verify[@]}" "$stable"

# A signature under its digest is kept for a time after its release was replaced, however old it is by then.
restore good
first=$(echo "$stable"/spxsig/*)
touch -d '-1 year' "$first"
echo ours >"$stable/spxsig/README"
publish 1.1
present "$first"
touch -d '-6 days' "$first" "$stable/spxsig/README"
publish 1.2
present "$first"
build 1.3
sign_with publisher --keep 5d
absent "$first"
equal "$(find "$stable/spxsig" -type f | wc -l)" 4
