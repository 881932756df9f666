"""Follows one section of the runbook: runbook.py PAGE HEADING [SHEET...]. The sheets' holders type in turn.

With no heading, lists the sections that have commands.
"""

import os
import re
import sys

import pexpect
from keyboard import Session, read_sheet

COMMAND = re.compile(r"^ *(offline|online|client)\$ ((?:.*\\\n)*.*)", re.MULTILINE)


def sections(page):
    with open(page) as file:
        parts = re.split(r"^## (.*)\n", file.read(), flags=re.MULTILINE)
    return {heading: COMMAND.findall(body) for heading, body in zip(parts[1::2], parts[2::2]) if COMMAND.search(body)}


def run(command, machine, sheets):
    session = Session(command, cwd=os.path.realpath(f"machines/{machine}"), HOME=os.path.abspath(f"homes/{machine}"))
    replies = {
        r"\[y/N\] $": lambda: "y",
        r"Who keeps share \d+\? \[.*\] $": lambda: "",
        r"([Pp]assphrase for .*|The same again): $": lambda: "a passphrase that only its holder knows",
        r"Share: $": lambda: read_sheet(sheets.pop(0)) if sheets else "",
    }
    while (seen := session.child.expect([*replies, pexpect.EOF])) < len(replies):
        session.child.sendline(list(replies.values())[seen]())
    return session.ends()


def follow(commands, sheets):
    for machine, command in commands:
        print(f"{machine}$ {command}")
        if command.startswith("cd "):
            os.remove(f"machines/{machine}")
            os.symlink(command.removeprefix("cd "), f"machines/{machine}")
        else:
            print(run(command, machine, sheets))
    assert not sheets, f"no one asked for {sheets}"


if len(sys.argv) == 2:
    print("\n".join(sections(sys.argv[1])))
else:
    follow(sections(sys.argv[1])[sys.argv[2]], sys.argv[3:])
