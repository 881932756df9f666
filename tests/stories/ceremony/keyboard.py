"""A person at a terminal, for the stories: runs a command on a pseudo-terminal and answers its questions."""

import io
import os
import re
import subprocess

import pexpect

ERASE = "\x1b[H\x1b[2J"
PRIVATE_SCREEN = re.compile(r"\x1b\[\?1049h.*?\x1b\[2J(\x1b\[3J)?\x1b\[\?1049l", re.DOTALL)


class Session:
    def __init__(self, command, cwd=None, **variables):
        self.command = command
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", **variables}
        self.child = pexpect.spawn("bash", ["-c", command], cwd=cwd, env=environment, encoding="utf-8", timeout=120)
        self.child.delaybeforesend = None
        self.child.logfile_read = self.log = io.StringIO()

    def sees(self, text):
        """Waits for the text, and returns what came before it."""
        if self.child.expect_exact([text, pexpect.EOF]) != 0:
            raise AssertionError(f"{self.command}: ended before {text!r}:\n{self.log.getvalue()}")
        return self.child.before

    def answers(self, prompt, line):
        before = self.sees(prompt)
        self.child.sendline(line)
        return before

    def ends(self, status=0):
        """Returns what the terminal still shows. A negative status is a signal."""
        if not self.child.eof():
            self.child.expect(pexpect.EOF)
        self.child.wait()
        self.child.close()
        found = self.child.exitstatus if self.child.signalstatus is None else -self.child.signalstatus
        assert found == status, f"{self.command}: status {found}, not {status}:\n{self.log.getvalue()}"
        return PRIVATE_SCREEN.sub("", self.log.getvalue())


def groups_of(share):
    return [share[i : i + 4] for i in range(0, len(share), 4)]


def share_in(path):
    with open(path) as file:
        return re.search(r"^Share: (\w+)$", file.read(), re.MULTILINE)[1]


def read_sheet(path):
    """The groups of a printed sheet, as its holder reads them."""
    text = subprocess.run(["pdftotext", "-layout", path, "-"], check=True, capture_output=True, text=True).stdout
    boxes = text[text.index("The share") : text.index("The letters")].splitlines()[1:]
    rows = [line.split() for line in boxes if line.strip()]
    return " ".join(group for row in rows[1::2] for group in row)
