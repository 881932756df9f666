"""Callers that misbehave, for callers.sh. Each prints one line: its name, and the reason that it was given.

callers.py SOCKET NAME... [-- COMMAND...]: they stay connected while COMMAND runs, and only then read their answers.
"""

import contextlib
import re
import socket
import subprocess
import sys

SENT = {
    "garbage": b"GET / HTTP/1.1\r\n\r\n",
    "endless": b"spxsign-serve/1 request " + b"1" * 100,
    "oversized": b"spxsign-serve/1 request 16777217\n",
    "newer": b"spxsign-serve/2 request 1\n",
    "nonsense": b"spxsign-serve/1 request 5\nhello",
    "silent": b"",
    "stalled": b"spxsign-serve/1 request 16777216\nspxsign-request: 1\n",
}


def connect(name):
    caller = socket.socket(socket.AF_UNIX)
    caller.connect(sys.argv[1])
    with contextlib.suppress(BrokenPipeError):
        caller.sendall(SENT[name])
    return caller


def answer(caller):
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while piece := caller.recv(65536):
            received += piece
    found = re.search(rb"^Reason: (\w+)", received, re.MULTILINE)
    return found[1].decode() if found else "none"


end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
names, command = sys.argv[2:end], sys.argv[end + 1 :]
callers = [connect(name) for name in names]
status = subprocess.run(command, check=False).returncode if command else 0
for name, caller in zip(names, callers, strict=True):
    if command:
        caller.shutdown(socket.SHUT_WR)
    print(name, answer(caller))
sys.exit(status)
