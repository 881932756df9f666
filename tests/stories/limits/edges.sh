#!/bin/bash
# Each limit lets through what just fits, and names itself one byte later. An endless input is no different.
# shellcheck source=tests/stories/limits/caps.sh
source "$(dirname "$0")/caps.sh"

echo hello >file
succeeds sign -k key.key file --comment a
room=$((64 * 1024 - ($(stat -c %s file.spxsig) - 41000) + 1))
succeeds sign -k key.key file --comment "$(filler "$room")"
succeeds verify file
over 4 '64 KiB for a statement' sign -k key.key file --comment "$(filler $((room + 1)))"
sed 's/^Comment: /&a/' file.spxsig >long.spxsig
over 4 '64 KiB for a statement' verify file -s long.spxsig

succeeds sign -k key.key file
for _ in {1..16}; do cat file.spxsig; done >many.spxsig
succeeds verify file -s many.spxsig
cat many.spxsig file.spxsig >more.spxsig
over 4 '16 signatures' verify file -s more.spxsig
pad_to $((2 * mib)) many.spxsig
succeeds verify file -s many.spxsig
echo >>many.spxsig
over 4 '2 MiB for a signature file' verify file -s many.spxsig
over 4 '2 MiB for a signature file' verify file -s /dev/zero

cp key.pub large.keyring
truncate -s $((32 * mib + 1)) large.keyring
for keyring in large.keyring /dev/zero; do
  over 4 '32 MiB for a keyring' trust add "$keyring"
  over 4 '32 MiB for a keyring' verify file -p "$keyring"
done
over 4 '32 MiB for a keyring' trust update large.keyring

start_release
printf 'Note: ' >>suite/Release
room=$((10000000 - $(stat -c %s suite/Release) - 1))
{ filler "$room" && echo; } >>suite/Release
succeeds repo sign -k key.key --expires 1d suite
echo >>suite/Release
over 4 '10 MB' repo sign -k key.key --expires 1d suite
over 4 '10 MB' repo verify suite

cp key.key large.key
pad_to $((64 * 1024)) large.key
succeeds sign -k large.key file
echo >>large.key
over 4 '64 KiB' sign -k large.key file
echo open >passphrase
succeeds keygen locked --passphrase-file passphrase --kdf-memory 8
sed 's/^Memory: .*/Memory: 4097/' locked.key >greedy.key
over 4 '4096 MiB' sign -k greedy.key --passphrase-file passphrase file
over 4 '4 KiB for a passphrase' sign -k locked.key --passphrase-file <(filler 5000) file

truncate -s $((64 * mib + 1)) SHA256SUMS
cp file.spxsig SHA256SUMS.spxsig
over 4 '64 MiB for a checksum list' verify --check SHA256SUMS
over 4 '64 MiB for a request' request sign SHA256SUMS -k key.key -o response --yes

# past LIMIT_IN_MIB WHAT ARGUMENT...: the command names the file "big", which is only too large one byte later.
past() {
  truncate -s $(($1 * mib)) big
  spxsign "${@:3}" >"$stdout" 2>"$stderr" || true
  stderr_lacks 'exceeds the limit'
  truncate -s +1 big
  over 4 "$1 MiB for $2" "${@:3}"
  rm big
}
past 32 'a keyring' trust add big
past 64 'a request' request sign big -k key.key -o response --yes
past 1 'a transcript' ceremony verify -p key.pub big
truncate -s $((256 * mib + 1)) big
over 4 '256 MiB' request apply big
over 4 '256 MiB' verify --files-from big
start_release
touch suite/Release.gpg
over 4 '64 MiB' repo sign -k key.key --expires 1d --output out --openpgp-keyring big suite
rm big
succeeds trust add key.pub --store big
truncate -s $((1024 * mib + 1)) big
over 4 'for a trust store' trust remove key --store big
[[ $(stat -c %s big) == $((1024 * mib + 1)) ]]
rm big

make_key labelled --label "$(filler 1024)"
over 4 'limit of 1 KiB' keygen wordy --no-passphrase --label "$(filler 1025)"

# What apt sends: the limit counts a message with its empty line.
message() { printf '102 Status\nMessage: ' && filler $(($1 - 22)) && printf '\n\n102 Status\n\n'; }
ln -s "$SPXSIGN" spx+http
message $((16 * mib)) >fits
SPXSIGN=./spx+http succeeds <fits
message $((16 * mib + 1)) >long
for input in long /dev/zero; do
  SPXSIGN=./spx+http fails 4 <"$input"
  stderr_has '16 MiB for a message between apt and its method'
done
over 4 '64 MiB for the input of a hook' apt gate </dev/zero
