#!/bin/bash
# A key and a passphrase that come in variables reach no child process, and the release still passes.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
export PHRASE='correct horse' ORDINARY=kept
succeeds key passwd publisher.key --new-passphrase-env PHRASE

# This gpgv notes its own environment, and what it can see of its parent's.
mkdir spy
printf '%s\n' '#!/bin/sh' "{ env; cat /proc/\$PPID/environ; } >'$PWD/seen' 2>&1" "exec $(command -v gpgv) \"\$@\"" >spy/gpgv
chmod +x spy/gpgv
build 1.0
KEY=$(cat publisher.key) PATH=$PWD/spy:$PATH succeeds repo sign -k env:KEY --passphrase-env PHRASE --expires 60d \
  --openpgp-keyring "$openpgp_keyring" "$archive"
grep -qa ORDINARY=kept seen || fail 'gpgv lost the rest of its environment'
! grep -qa -e 'correct horse' -e spxsign-secret-key seen || fail 'gpgv could see a secret'
enrolled_client
updates_to 1.0
