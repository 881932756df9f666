#!/bin/sh
# Another hook may have added a source since ours. No package's script has run yet.
# shellcheck source=integration/mmdebstrap/common.sh
. "$(dirname "$0")/common.sh"

require_transport_alone
require_enforcement
