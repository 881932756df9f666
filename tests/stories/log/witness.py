#!/usr/bin/python3
"""A witness of one log on loopback, as strict as c2sp.org/tlog-witness asks. It shares no code with spxsign.

Usage: witness.py FOLDER NAME. It writes its key to FOLDER/vkey, and last its port to FOLDER/port. It cosigns the log
whose key stands in FOLDER/log, keeps what it saw last in FOLDER/seen, and adds each request to FOLDER/requests.
A word in FOLDER/mode makes it misbehave: see `answer`.
"""

import base64
import hashlib
import struct
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

FOLDER, NAME = Path(sys.argv[1]), sys.argv[2]
SECRET = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(NAME.encode()).digest())
TYPED_KEY = b"\x04" + SECRET.public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)
KEY_ID = hashlib.sha256(NAME.encode() + b"\n" + TYPED_KEY).digest()[:4]
EMPTY_ROOT = hashlib.sha256().digest()
LOCK = threading.Lock()


def encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def decode(text: str) -> bytes:
    data = base64.b64decode(text, validate=True)
    if encode(data) != text:
        raise ValueError("another spelling")
    return data


def number(text: str) -> int:
    if str(abs(int(text))) != text:
        raise ValueError("another spelling")
    return int(text)


def setting(name: str, default: str = "") -> str:
    return (FOLDER / name).read_text().strip() if (FOLDER / name).exists() else default


def is_consistent(old: int, old_root: bytes, size: int, root: bytes, proof: list[bytes]) -> bool:
    """RFC 9162, section 2.1.4.2."""
    if old in (0, size):
        return not proof and (old < size or old_root == root)
    if not proof:
        return False
    path = [old_root, *proof] if old & (old - 1) == 0 else proof
    node, last = old - 1, size - 1
    while node & 1:
        node, last = node >> 1, last >> 1
    first = second = path[0]
    for other in path[1:]:
        if last == 0:
            return False
        if node & 1 or node == last:
            first = hashlib.sha256(b"\x01" + other + first).digest()
            second = hashlib.sha256(b"\x01" + other + second).digest()
            while node and not node & 1:
                node, last = node >> 1, last >> 1
        else:
            second = hashlib.sha256(b"\x01" + second + other).digest()
        node, last = node >> 1, last >> 1
    return (first, second, last) == (old_root, root, 0)


def is_signed(text: str, lines: list[str]) -> bool:
    name, key_id, key = setting("log").split("+", 2)
    signatures = [decode(line.split(" ")[2]) for line in lines if line.startswith(f"— {name} ")]
    signatures = [signature[4:] for signature in signatures if signature[:4].hex() == key_id]
    try:
        for signature in signatures:
            Ed25519PublicKey.from_public_bytes(decode(key)[1:]).verify(signature, text.encode())
    except InvalidSignature:
        return False
    return bool(signatures)


def cosignature(text: str, age: int = 0) -> str:
    now = int(time.time()) - age
    signature = SECRET.sign(f"cosignature/v1\ntime {now}\n{text}".encode())
    return f"— {NAME} {encode(KEY_ID + struct.pack('>Q', now) + signature)}\n"


def add_checkpoint(body: str, mode: str) -> tuple[int, str]:
    head, text, signatures = body.split("\n\n")
    text += "\n"
    old_line, *hashes = head.split("\n")
    origin, size_line, root_line = text.splitlines()
    old, size, root = number(old_line[4:]), number(size_line), decode(root_line)
    if not old_line.startswith("old ") or not signatures.endswith("\n") or len(hashes) > 63 or old > size:
        return 400, "bad request\n"
    if origin != setting("log").split("+")[0]:
        return 404, "unknown log\n"
    if not is_signed(text, signatures.splitlines()):
        return 403, "not signed by the log\n"
    seen_size, seen_root = setting("seen", f"0 {encode(EMPTY_ROOT)}").split()
    if old != int(seen_size):
        return 409, f"{seen_size}\n"
    if not is_consistent(old, decode(seen_root), size, root, [decode(line) for line in hashes]):
        return (409, "") if mode == "version-1.0" and old == size else (422, "inconsistent\n")
    if mode == "no-growth" and size > old:
        return 503, "down\n"
    (FOLDER / "seen").write_text(f"{size} {root_line}\n")
    if mode == "slow-clock":
        return 200, cosignature(text, age=30 * 60)
    if mode == "chatty":
        return 200, f"— stranger.example {encode(bytes(2432))}\n" + cosignature(text) * 2
    return 200, cosignature("another text\n" if mode == "lie" else text)


def answer(body: str) -> tuple[int, str]:
    mode = setting("mode")
    if mode == "stall":
        time.sleep(600)
    if mode == "meet":  # Answers only once the witness in the folder "other" has been asked too.
        (FOLDER / "asked").touch()
        while not (FOLDER / "other" / "asked").exists():
            time.sleep(0.01)
    fixed = {"fail": (500, "\x1b[2Jout of order\n"), "flood": (200, "x" * 2**20), "babble": (200, "<html>\n")}
    if mode == "waver":
        return 409, "1\n" if body.startswith("old 0") else "0\n"
    with LOCK:
        with (FOLDER / "requests").open("a", encoding="utf-8") as requests:
            requests.write(body)
        try:
            return fixed[mode] if mode in fixed else add_checkpoint(body, mode)
        except ValueError:
            return 400, "bad request\n"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        status, text = answer(body) if self.path == "/add-checkpoint" else (404, "no such path\n")
        self.send_response(status)
        self.send_header("Content-Type", "text/x.tlog.size" if status == 409 and text else "text/plain")
        self.end_headers()
        self.wfile.write(text.encode())


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
(FOLDER / "vkey").write_text(f"{NAME}+{KEY_ID.hex()}+{encode(TYPED_KEY)}\n")
(FOLDER / "port").write_text(f"{server.server_port}\n")
server.serve_forever()
