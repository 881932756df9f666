"""Types each line into an interactive shell, presses Tab and Enter, and prints the words that resulted.

press_tab.py bash|zsh|fish COMPLETION_FILE LINE...
"""

import shlex
import shutil
import sys
from pathlib import Path

import pexpect

shell, completion, *lines = sys.argv[1:]
folder = Path.home() / shell
folder.mkdir(exist_ok=True)
shutil.copy(completion, folder / "_spxsign")
folder = shlex.quote(str(folder))
arguments, setup = {
    "bash": (["--norc"], f"source {folder}/_spxsign"),
    "zsh": (["-f"], f"bindkey -e; fpath+=({folder}); autoload compinit; compinit -uD"),
    "fish": (["--no-config"], f"source {folder}/_spxsign"),
}[shell]

child = pexpect.spawn(shell, arguments, encoding="utf-8", timeout=120, dimensions=(24, 500))
child.sendline(setup + r"; printf '\122eady'")
child.expect("Ready")
for line in lines:
    # Control-A goes back to the start, so that printf runs in place of the completed command.
    child.send(f"{line}\t\x01printf '\\074%s\\076' \x05; printf '\\104one'\r")
    child.expect(r"(<spxsign>.*>)Done")
    print(child.match[1])
child.close(force=True)
