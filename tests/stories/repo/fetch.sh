#!/bin/bash
# repo fetch completes a mirror that has only the files which a release lists.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
new_client
copy=$PWD/copy/dists/stable
fetch=(repo fetch "$mirror" --suite stable --output copy -p example.keyring)

# copy_listed [SAVED]: as a mirroring tool that knows nothing of spxsign.
copy_listed() {
  mkdir -p copy
  tar -C "${1:-$archive}" -c --exclude 'Release.spxsig' --exclude Release.keyring --exclude spxsig . | tar -C copy -x
}

make_key root
succeeds keyring init example.keyring --name example --root root.pub
succeeds keyring add example.keyring publisher.pub
succeeds keyring sign example.keyring -k root.key
build 1.0
sign_with publisher --keyring example.keyring
save first

refuses 2 usage repo fetch "$mirror" --suite stable -p example.keyring
refuses 2 usage repo fetch "$mirror" --output copy -p example.keyring
refuses 2 usage "${fetch[@]}" --output=
refuses 4 unreadable "${fetch[@]}"
stderr_has 'mirroring tool'

# Nothing is written for a release or an index that does not pass.
copy_listed
make_key stranger
refuses 3 unknown repo fetch "$mirror" --suite stable --output copy -p stranger.pub
refuses 3 origin "${fetch[@]}" --origin Other
flip_byte "$copy/main/binary-all/Packages.gz" 30
refuses 1 altered "${fetch[@]}"
copy_listed
sed -i 's/^Components: .*/Components: forged/' "$copy"/{InRelease,Release}
refuses 1 altered "${fetch[@]}"
copy_listed
fault '*spxsig*' all 503
refuses 4 unreadable "${fetch[@]}"
no_faults
equal "$(find copy -name '*spxsig*' -o -name '*.keyring')" ''

# It is the mirror's own release that counts, though upstream has moved on. A mirror may lack indexes.
rm -r "$copy/main/source"
cp example.keyring next.keyring
succeeds keyring add next.keyring stranger.pub
succeeds keyring sign next.keyring -k root.key
build 2.0
sign_with publisher --keyring next.keyring
succeeds "${fetch[@]}" --origin Example --json
json_is '[.suite, .indexes, .missing, .changed]' '["stable",2,1,true]'
same "$copy/Release.spxsig" "$scratch/saved-first/dists/stable/Release.spxsig"
same "$copy/Release.keyring" "$stable/Release.keyring"
succeeds "${fetch[@]}" --json
json_is .changed false
TRUSTED=example.keyring enrolled_client "file:$PWD/copy"
updates_to 1.0
installs 1.0

# Neither an older keyring nor a bad one takes the place of the mirror's.
for offered in example.keyring "$stable/Release"; do
  cp "$offered" "$stable/Release.keyring"
  succeeds "${fetch[@]}"
  stderr_has Release.keyring
  same "$copy/Release.keyring" next.keyring
done
cp next.keyring "$stable/Release.keyring"

copy_listed
succeeds "${fetch[@]}"
updates_to 2.0

# An upstream that goes back is told by the signature that the mirror has.
copy_listed "$scratch/saved-first"
refuses 3 rollback "${fetch[@]}"

# As on a client, the dates that a key signed hold nothing back once that key is revoked.
restore first
succeeds keyring revoke next.keyring publisher.pub
succeeds keyring sign next.keyring -k root.key
sign_with stranger --keyring next.keyring
succeeds "${fetch[@]}"
same "$copy/Release.spxsig" "$stable/Release.spxsig"

# The same holds for a revocation that only this machine knows of.
make_key thief
rm -rf "$archive" copy
build 3.0
save older
build 4.0
sign_with thief
copy_listed
succeeds repo fetch "$mirror" --suite stable --output copy -p thief.pub
restore older
sign_with stranger
copy_listed
refuses 3 rollback repo fetch "$mirror" --suite stable --output copy -p stranger.pub
succeeds trust revoke "$(fingerprint thief)"
succeeds repo fetch "$mirror" --suite stable --output copy -p stranger.pub
