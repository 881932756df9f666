#!/usr/bin/env bash
# The README's examples work as printed, with a private folder and mirror for its path and address.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
has_blocks README.md 2

new_client
add_source_line "$mirror"
make_deb hello_1.0_all.deb hello 1.0
follow_block README.md 1
stdout_has 'hello_1.0_all.deb: good signature'

build 1.0
follow_block README.md 2 "s|/srv/debian|$archive|; s|https://example.org/debian|$mirror|"
updates_to 1.0
build 2.0
update_fails
