#!/bin/bash
# Root's store serves every user, also from a read-only mount; a user's own store adds to it.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs unshare setpriv
# A private /var/lib stands in for the machine's.
if [[ -z ${PRIVATE_MOUNTS:-} ]]; then
  unshare --mount setpriv --reuid=65534 true 2>/dev/null || skip 'needs root and a mount namespace'
  PRIVATE_MOUNTS=1 unshare --mount bash "$project/tests/stories/files/users.sh"
  exit
fi
mount -t tmpfs -o mode=755 none /var/lib
unset SPXSIGN_STORE
cp --remove-destination "$SPXSIGN" "$scratch/bin/spxsign"
chown 65534 "$HOME"
# user STATUS ARGUMENT...
user() { exits "$1" setpriv --reuid=65534 --regid=65534 --clear-groups spxsign "${@:2}"; }

for name in system own; do
  make_key "$name"
  echo "$name" >"$name"
  succeeds sign -k "$name.key" "$name"
done
user 3 verify system
(umask 077 && succeeds trust add system.pub)
present /var/lib/spxsign/trust.db
user 0 verify system
equal "$(ls -A "$HOME")" ''

user 0 trust add own.pub
present "$HOME/.local/share/spxsign/trust.db"
user 0 verify system own
refuses 3 unknown verify own
XDG_DATA_HOME=$HOME/data user 3 verify own
XDG_DATA_HOME=$HOME/data user 0 trust add own.pub
present "$HOME/data/spxsign/trust.db"
user 3 verify system --store "$HOME/data/spxsign/trust.db"

# A user cannot change root's store, but root's revocation reaches the user's keys.
user 3 trust remove system
user 4 trust remove system --store /var/lib/spxsign/trust.db
stderr_has 'Permission denied'
succeeds trust revoke own.pub
user 3 verify own
stderr_has revoked

# With no home, or one that cannot be entered, verifying works and adding says why it cannot.
mkdir -m 700 "$scratch/closed"
for home in '' /nonexistent "$scratch/closed"; do
  HOME=$home user 0 verify system
  HOME=$home user 4 trust add system.pub
  stderr_has --store
done

# A store that cannot be read may hold a revocation, so it is not passed over.
chmod 700 /var/lib/spxsign
user 4 verify -p own.pub own
chmod 755 /var/lib/spxsign

mount -o remount,ro /var/lib
succeeds verify system
user 0 verify system
succeeds trust add system.pub
refuses 4 unwritable trust revoke system
stderr_has 'Read-only file system'
