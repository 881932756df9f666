#!/bin/bash
# The manual is well formed, and agrees with the program.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs mandoc /usr/bin/python3

exits 0 /usr/bin/python3 "$project/tests/stories/manual/reference.py" "$project"

# Whether a page is found depends on what this machine has installed; the check above covers our own.
mandoc -Tlint "$project"/man/*.[158] >"$stdout" 2>"$stderr" || (($? == 1)) || fail 'mandoc found errors'
equal "$(grep -v 'referenced manual not found' "$stdout" || true)" ''
