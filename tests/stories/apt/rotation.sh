#!/bin/bash
# A client that was off through three changes of root, and whose keyring has expired, catches up from one file.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
for name in root-2 root-3 root-4; do make_key $name; done

start_ring
lifetime=8
succeeds keyring renew ring --expires ${lifetime}s
expired_at=$((SECONDS + lifetime + 1))
approve ring root-1
enrolled_client

build 1.0
sign_by_force publisher
save without-keyring
for old in 1 2 3; do
  new=$((old + 1))
  succeeds keyring add ring root-$new.pub --as-root
  succeeds keyring remove ring root-$old.pub
  succeeds keyring renew ring --expires 20d
  approve ring root-$old root-$new
done
sleep $((expired_at > SECONDS ? expired_at - SECONDS : 0))
update_refused expired

sign_with publisher --keyring ring
stderr_has 'the keyring expires in 19 days'
updates_to 1.0
installs 1.0
succeeds trust log
stdout_has 'keyring version 4'

# The client has kept the keyring, so a mirror that drops it changes nothing.
restore without-keyring
updates_to 1.0
