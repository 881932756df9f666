#!/bin/bash
# Ten times the trusted keys, or ten times the lines of a list, cost no more than ten times as much.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs valgrind prlimit /usr/bin/time /usr/bin/python3
! is_sanitized || skip 'a build with sanitizers shows nothing about cost'

/usr/bin/python3 "$project/tests/stories/limits/growth.py" "$SPXSIGN"
