#!/bin/bash
# What cannot work is refused before a secret is asked for or a signature is spent, and leaves nothing behind.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

echo text >file
PASSPHRASE=secret succeeds keygen key --passphrase-env PASSPHRASE --kdf-memory 1
succeeds keyring init ring --name example --root key.pub
cp "$project/tests/fixtures/imported.key" .
succeeds key export imported.key --format raw -o bare
algorithm=$(sed -n 's/^Algorithm: //p' imported.key)

# None of these is given a passphrase, so one that went on would ask for that.
for command in 'keygen' "key import bare -a $algorithm -o" 'key export key.key -o' 'key revoke -k key.key -o' \
  'sign -k key.key file -o' 'keyring sign ring -k key.key --yes -o' 'request create file -p key.pub -o' \
  'ceremony recover -p key.pub -o' 'raw keygen --from absent --secret sk --public' 'raw sign --secret absent file -o'; do
  read -ra words <<<"$command"
  refuses 4 unwritable "${words[@]}" nowhere/new
  stderr_has nowhere/new
done

refuses 2 usage ceremony reshare -k imported.key --threshold 2 --shares 2 --output out --yes
stderr_has 'no seed to share'
absent out

# No one can answer a request that was not written.
refuses 4 unwritable request create file -p key.pub -o /dev/full
equal "$(find "$HOME" -type f)" ''

# One file under several spellings costs one signature. A second name for it needs its own.
make_key few -a SPHINCS+-SHA2-128f-q10
ln -s . here
ln file second
spellings=(file ./file "$PWD/file" here/file second)
succeeds sign -k few.key "${spellings[@]}"
succeeds key uses few.key --json
json_is .uses 2
mkdir -p www/dists/stable
printf 'Suite: stable\nDate: %s\nSHA256:\n %s 0 Packages\n' "$(date -Ru)" "$(sha256sum </dev/null | cut -c-64)" \
  >www/dists/stable/Release
: >www/dists/stable/Packages
succeeds request create -p few.pub -o request --expires 1d --json "${spellings[@]}" www www/dists/stable{,/Release}
json_is '[.files, .releases]' '[2,1]'
