#!/bin/bash
# The command line: options before or after the command, help, and mistakes.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

succeeds --version
stdout_has 'spxsign '
succeeds --help
stdout_has keygen
succeeds help sign
stdout_has --armor
succeeds trust add -h
stdout_has --fingerprint

fails 2
refuses 2 usage sing
stderr_has 'sign'
refuses 2 usage trust
refuses 2 usage verify
stderr_has 'FILE is missing'
refuses 2 usage sign file
stderr_has '-k KEY is missing'
refuses 2 usage verify --any-nam file
stderr_has --any-name
refuses 2 usage verify file -s
refuses 2 usage verify file -s a -s b
refuses 2 usage verify file -j 0
refuses 2 usage verify file --at yesterday
refuses 2 usage verify file --expect Package
refuses 2 usage verify file --fingerprint 1234
SPXSIGN_BACKEND=mmx refuses 2 usage verify file

# There is no option that takes a passphrase itself, and one that is tried is not repeated.
refuses 2 usage keygen key --passphrase=hunter2
stderr_lacks hunter2
stdout_lacks hunter2

succeeds --no-passphrase -j 1 --store other.db keygen key
succeeds --store other.db trust -q add key.pub
equal "$(cat "$stdout" "$stderr")" ''
succeeds trust list --store=other.db --json
json_is '[.file, .name]' '["other.db","key"]'
absent "$SPXSIGN_STORE"

# A repeatable option takes one value each time, so an operand may follow it.
echo text >file
succeeds sign -k key.key file
succeeds verify -p key.pub --expect Kind=file file
stdout_has 'file: good signature'
