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
