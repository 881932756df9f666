#!/bin/bash
# The command line: options before or after the command, help, and mistakes.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

succeeds --version
stdout_has 'spxsign '
succeeds version
stdout_has "$(spxsign --version)"
succeeds --help
(($(wc -l <"$stdout") <= 48)) || fail 'the help has more than 48 lines'
equal "$(awk '/^  [a-z]/ { print $1 }' "$stdout" | head -n3 | xargs)" 'keygen sign verify'
stdout_lacks 'trust add'
succeeds trust --help
stdout_has '  add  '
succeeds help sign
stdout_has --armor
succeeds trust add -h
stdout_has --fingerprint

fails 2
refuses 2 usage sing
stderr_has 'did you mean sign?'
refuses 2 usage add key.pub
stderr_has "did you mean 'spxsign trust add' or 'spxsign keyring add' or 'spxsign log add'?"
refuses 2 usage trust keygen
stderr_has "did you mean 'spxsign keygen' or 'spxsign raw keygen'?"
refuses 2 usage all
stderr_lacks 'did you mean'
refuses 2 usage trust
refuses 2 usage verify
stderr_has 'FILE is missing'
refuses 2 usage sign file
stderr_has '-k KEY is missing'
refuses 2 usage verify --any-nam file
stderr_has --any-name
refuses 2 usage verify file -s
stderr_has '-s needs a value: -s SIG'
refuses 2 usage verify file --any-name=no
stderr_has '--any-name takes no value'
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

# A key is often named without its suffix, and a keyring before it is signed.
refuses 4 unreadable sign -k key key.pub
stderr_has 'did you mean key.key?'
refuses 4 unreadable trust add key
stderr_has 'did you mean key.pub?'
succeeds keyring init new.keyring --name new --root key.pub
refuses 4 unreadable trust add new.keyring
stderr_has 'only its draft'
refuses 4 unreadable trust add nothing
stderr_has 'check the path'

# A repeatable option takes one value each time, so an operand may follow it.
echo text >file
succeeds sign -k key.key file
succeeds verify -p key.pub --expect Kind=file file
stdout_has 'file: good signature'

# An unset variable after "=" is an empty value, and does not cost the operand that follows.
echo text >unsigned
refuses 2 usage sign -k key.key --comment= unsigned
stderr_has 'Comment cannot be empty'
succeeds sign -k key.key --comment --comment= file
grep -qax 'Comment: --comment=' file.spxsig || fail 'the value was changed'
