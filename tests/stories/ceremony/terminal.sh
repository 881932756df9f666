#!/bin/bash
# Shares that never reach a file: shown, copied, typed back, and gone from the screen afterwards.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/stories/lib.sh
source "$here/../lib.sh"
/usr/bin/python3 -c 'import pexpect' || skip 'python3-pexpect is not installed'

exits 0 /usr/bin/python3 -B "$here/terminal.py"
succeeds ceremony verify -p out/root.pub out/root.transcript.txt
stdout_has 'Holder 3:      third holder'
