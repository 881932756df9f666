#!/bin/bash
# selftest checks the known answers on the back end that is forced, and names the choices for one that is not there.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

unset SPXSIGN_BACKEND
succeeds bench --json --milliseconds 0 -a SPHINCS+-SHA2-n16-h4-d2-a4-k4-w4
fastest=$(jq -rs '.[0].backend' "$stdout")

SPXSIGN_BACKEND=$fastest succeeds selftest --json
json_is 'map([.ok, .backend, .algorithms[0]])' "[[true,\"$fastest\",\"SPHINCS-256\"]]" --slurp

SPXSIGN_BACKEND=mmx fails 2 selftest
stderr_has "choose one of: $fastest"
