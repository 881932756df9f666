#!/bin/sh
# Refuses a system that could not go on as it was built.
# shellcheck source=integration/mmdebstrap/common.sh
. "$(dirname "$0")/common.sh"

require_transport_alone

# shellcheck disable=SC2016
[ "$(dpkg-query --admindir "$root/var/lib/dpkg" --show --showformat '${db:Status-Status}' spxsign-client)" = installed ] ||
  refuse 'without spxsign-client the new system could not update' 'add --include=spxsign-client'
