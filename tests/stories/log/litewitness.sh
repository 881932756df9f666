#!/bin/bash
# litewitness cosigns our log, and refuses a fork of it.
# shellcheck source=tests/stories/log/real_peers.sh
source "$(dirname "$0")/real_peers.sh"

start_litewitness
fill_log
backup_is_refused
