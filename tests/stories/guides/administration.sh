#!/usr/bin/env bash
# The administrator's guide works as printed, with a private mirror for its address.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
has_blocks docs/administration.md 1

make_key root
succeeds keyring init example.keyring --name example --root root.pub
succeeds keyring add example.keyring publisher.pub
succeeds keyring sign --json example.keyring -k root.key
published=$(jq -r .origin "$stdout")
build 1.0
sign_with publisher --keyring example.keyring

new_client
add_source_line "$mirror"
follow_block docs/administration.md 1 "s/FINGERPRINT/$published/; s|https://example.org/debian|$mirror|"
succeeds apt status --json
json_is .state protected
installs 1.0
forge
update_refused altered
