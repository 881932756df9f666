#!/bin/bash
# What a newer keyring revokes reaches every entry, by every route, even if that keyring has expired.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
make_key successor
make_key stranger
start_ring
approve ring root-1
cp ring first
lifetime=5
succeeds keyring revoke ring publisher.pub
succeeds keyring add ring successor.pub
succeeds keyring renew ring --expires ${lifetime}s
expired_at=$((SECONDS + lifetime + 1))
approve ring root-1
cp ring expired
succeeds keyring renew ring --expires 1y
approve ring root-1

build 1.0
sign_with publisher --keyring first
TRUSTED=first enrolled_client
updates_to 1.0
save_client behind
forge
sign_by_force publisher first
save stolen

succeeds trust add ring --name another
stdout_has 'example: updated'
update_refused revoked

sleep $((expired_at > SECONDS ? expired_at - SECONDS : 0))
for command in update add 'add --name another'; do
  restore_client behind
  read -ra words <<<"$command"
  refuses 3 expired trust "${words[@]}" expired
  update_refused revoked
done
restore_client behind
cp expired "$stable/Release.keyring"
update_refused revoked
restore stolen
update_refused revoked

# The renewal is followed, whatever signatures a mirror attaches to it.
echo text >note
succeeds sign -k stranger.key note
build 2.0
sign_with successor --keyring ring
{ echo Signature: && base64 -w64 note.spxsig | sed 's/^/ /'; } >>"$stable/Release.keyring"
updates_to 2.0
