#!/bin/bash
# At a terminal: passphrases are asked for and never shown, Ctrl-C brings the echo back, and long work shows a bar.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
/usr/bin/python3 -c 'import pexpect' || skip 'python3-pexpect is not installed'

PYTHONPATH=$project/tests/stories/ceremony exits 0 /usr/bin/python3 -B "$project/tests/stories/files/terminal.py"
