#!/usr/bin/env bash
# The keyring runbook works as printed, and a client that was enrolled once follows every step of it.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
has_blocks docs/keyrings.md 4

ln -s "$archive" debian
build 1
follow_block docs/keyrings.md 1
TRUSTED=example.keyring enrolled_client
updates_to 1
follow_block docs/keyrings.md 2

for block in 3 4; do
  build "$block"
  follow_block docs/keyrings.md "$block"
  updates_to "$block"
done
succeeds --json trust show example
json_is '[.serial, .roots[].label]' '[3,"root-2","root-3","root-4"]'
