#!/bin/bash
# A client whose clock is behind is told so, unless apt is told not to mind. The floor and expiry stay.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
now=$(date +%s)
FIELDS='Label: Board' DATE=$((now + 3000)) publish 1.0
save older
FIELDS='Label: Board' DATE=$((now + 3600)) publish 2.0
save newer

enrolled_client
update_refused future
refuses 3 future repo verify -p publisher.pub "$archive"
for setting in 'Acquire::Check-Date "no";' 'Acquire::Max-FutureTime "7200";' 'Acquire::Max-FutureTime::Board "7200";'; do
  enrolled_client
  configure "$setting"
  updates_to 2.0
done
enrolled_client
configure 'Acquire::Max-FutureTime "1800"; Acquire::Max-FutureTime::Other "7200";'
update_refused future

# A source's own option goes before the configuration.
enrolled_client "$mirror" check-date=yes
configure 'Acquire::Check-Date "no";'
update_refused future
enrolled_client "$mirror" date-max-future=7200
updates_to 2.0
new_client
printf '%s\n' 'Types: deb' "URIs: $mirror" 'Suites: stable' 'Components: main' "Signed-By: $openpgp_keyring" \
  'Check-Date: no' >"$root/etc/apt/sources.list.d/board.sources"
enrol "$mirror"
updates_to 2.0
enrolled_client "$mirror" check-date=no
updates_to 2.0
installs 2.0
succeeds apt status
succeeds repo verify -p publisher.pub "$archive"

restore older
update_refused rollback
restore newer
succeeds repo sign -k publisher.key --expires 2s "$stable"
sleep 2
update_refused expired
