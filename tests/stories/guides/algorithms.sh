#!/usr/bin/env bash
# The page on algorithms has the program's sizes and limits, and its examples work.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

rows=$(sed -n '/^| Algorithm |/,/^$/ { /^| `/p }' "$project/docs/algorithms.md" | tr -d '`, ')
[[ -n $rows ]] || fail 'the page has no table of sizes'
while IFS='|' read -r _ name size limit _; do
  succeeds params show --json "$name"
  json_is '"\(.signature_size) 2^\(.log2_signatures)"' "$size $limit"
done <<<"$rows"

exits 0 bash -ec "$(fenced docs/algorithms.md console 1 | sed 's/^\$ //')"
present decay.svg
