#!/bin/bash
# repo verify URI judges what a server offers as a client would.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/../apt/keyring.sh"
new_client
configure 'Acquire::Retries "1"; Acquire::Retries::Delay "false";'
binary=$stable/main/binary-all
live=(repo verify -p publisher.pub "$mirror" --suite stable)

publish 1.0
cp "$stable/Release.spxsig" stale.spxsig
cp "$binary/Packages.gz" stale.gz
publish 2.0
save good
succeeds "${live[@]}" --origin Example --deep --json
json_is '[.file, .suite, .origin, .indexes, .missing, .files]' "[\"$mirror/dists/stable\",\"stable\",\"Example\",4,0,1]"
succeeds repo verify -p publisher.pub "spx+file:$archive" --suite stable --deep
absent "$SPXSIGN_STORE"

refuses 3 origin "${live[@]}" --origin Other
refuses 3 expired "${live[@]}" --at 90d
make_key stranger
refuses 3 unknown repo verify -p stranger.pub "$mirror" --suite stable
cp -a "$stable" "$archive/dists/testing"
fails 3 "${live[@]}" --suite testing --json
json_is 'map(.reason)' '["ok","suite"]' --slurp
refuses 4 unreadable repo verify -p publisher.pub "$mirror" --suite unstable
stderr_has 'it has no release'

# A password is used, and never shown.
succeeds repo verify -p publisher.pub "http://reader:s3cret@127.0.0.1:$port/private/debian" --suite stable --deep
stdout_lacks s3cret
fails 2 repo verify "ftp://reader:s3cret@127.0.0.1:$port/debian" --suite stable
stderr_lacks s3cret
fails 2 repo verify "$mirror"
stderr_has --suite
fails 2 repo verify "$archive" --suite stable
fails 2 repo verify "$archive" --origin Example

# What a cache may still hold. The signature has a second name, and Release will do for InRelease.
cp stale.spxsig "$stable/Release.spxsig"
rm "$stable/InRelease"
succeeds "${live[@]}"
rm -r "$stable/spxsig"
refuses 1 altered "${live[@]}"
rm "$stable/Release.spxsig"
refuses 3 unsigned "${live[@]}"
succeeds repo sign -k publisher.key --expires 60d --output www/signatures "$stable"
for place in "${mirror%/*}/signatures" www/signatures; do succeeds "${live[@]}" --signatures "$place"; done

restore good
cp stale.gz "$binary/Packages.gz"
refuses 1 altered "${live[@]}"
stderr_has "$mirror/dists/stable/main/binary-all/Packages.gz"
echo more >>"$binary/Packages"
refuses 1 altered "${live[@]}"
rm "$binary"/Packages*
refuses 4 unreadable "${live[@]}"
succeeds "${live[@]}" --partial

restore good
flip_byte "$archive"/pool/stable/*.deb 200
succeeds "${live[@]}"
refuses 1 altered "${live[@]}" --deep
stderr_has "$mirror/pool/stable/demo_2.0_all.deb"
rm "$archive"/pool/stable/*.deb
refuses 4 unreadable "${live[@]}" --deep

# Faults are retried, and one that stays is not called a bad signature.
restore good
for name in InRelease Release.spxsig Packages.gz .deb; do fault "*$name" 1 503; done
succeeds "${live[@]}" --deep
for files in '*InRelease' '*spxsig*' '*Packages*'; do
  no_faults
  fault "$files" all 503
  refuses 4 unreadable "${live[@]}" --partial
  stderr_has "network fault while fetching"
done

# Behind a redirector, everything comes from the mirror of the release.
ahead=''
another_mirror ahead
publish 3.0
sync_mirror ahead
restore good
no_faults
fault '*/InRelease' all 302 "$ahead"
succeeds "${live[@]}"
no_faults

# The published keyring brings a new key, for this run alone.
start_ring
approve ring root-1
cp ring first.keyring
succeeds keyring add ring stranger.pub
approve ring root-1
sign_with stranger --keyring ring
succeeds repo verify -p first.keyring "$mirror" --suite stable
echo junk >"$stable/Release.keyring"
fails 3 repo verify -p first.keyring "$mirror" --suite stable
stderr_has 'ignoring Release.keyring'

# A flat repository is named as in a source.
mkdir www/flat
make_deb www/flat/demo_1.0_all.deb demo 1.0
(cd www/flat && apt-ftparchive packages . >Packages)
write_release www/flat
succeeds repo sign -k publisher.key --expires 60d www/flat
succeeds repo verify -p publisher.pub "${mirror%/*}/flat" --suite ./ --deep
