#!/usr/bin/python3
"""Checks that work and memory grow no faster than the input. Work is counted in instructions, never timed.

usage: growth.py SPXSIGN. Memory is compared between 1,000 and 10,000 trusted keys, each with a list of ten times as
many lines. Counting instructions is slow, so they are compared at a tenth of those sizes.
"""

import base64
import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ALGORITHM = "SLH-DSA-SHA2-128f"
# Ten times, and a little for the logarithm of sorting and of the store's index.
MOST_GROWTH = 11.5
PROGRAM = [os.path.abspath(sys.argv[1]), "--store", "trust.db", "-j", "1"]

# Runs spxsign with some arguments, and says what that took.
Meter = Callable[..., float]


def run(*command: str) -> None:
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"failed: {' '.join(command)}\n{done.stderr[-2000:]}")


def peak_mib(*arguments: str) -> float:
    # A child of this interpreter would start with our own peak as its own, so GNU time stands between.
    run("prlimit", "--cpu=60", "time", "-o", "peak", "-f", "%M", *PROGRAM, *arguments)
    return int(Path("peak").read_text()) / 1024


def million_instructions(*arguments: str) -> float:
    run("valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=counts", *PROGRAM, *arguments)
    return int(Path("counts").read_text().split("summary:")[1]) / 1e6


def write_public_key(number: int) -> str:
    """A key that nobody can sign with, which is all the same to a trust store."""
    bare = hashlib.sha256(b"%d" % number).digest()
    fingerprint = hashlib.sha256(ALGORITHM.encode() + b"\0" + bare).hexdigest()
    text = f"spxsign-public-key: 1\nAlgorithm: {ALGORITHM}\nKey: {fingerprint}\n"
    text += f"Public-Key:\n {base64.b64encode(bare).decode()}\n"
    path = Path(f"key-{number}.pub")
    path.write_text(f"{text}Checksum: {hashlib.sha256(text.encode()).hexdigest()[:16]}\n")
    return f"{path}\n"


def measure(cost: Meter, keys: int) -> dict[str, float]:
    os.chdir(tempfile.mkdtemp(dir="."))
    lines = 10 * keys
    run(*PROGRAM, "keygen", "signer", "--no-passphrase")
    Path("keys").write_text("".join(map(write_public_key, range(keys))))
    Path("0").touch()
    # 100 links to one folder of 1,000 files stand for 100,000 files.
    for number in range(1, 1000):
        os.link("0", str(number))
    for folder in range(lines // 1000):
        os.symlink(".", f"in-{folder}")
    empty = hashlib.sha256().hexdigest()
    Path("SHA256SUMS").write_text("".join(f"{empty}  in-{i // 1000}/{i % 1000}\n" for i in range(lines)))
    run(*PROGRAM, "sign", "-k", "signer.key", "0", "SHA256SUMS")
    return {
        "trust add, all keys": cost("trust", "add", "signer.pub", "--files-from", "keys"),
        "trust list": cost("trust", "list"),
        "trust check": cost("trust", "check"),
        "verify, one file": cost("verify", "0"),
        "verify --check": cost("verify", "--check", "SHA256SUMS"),
    }


def main() -> int:
    growths = []
    with tempfile.TemporaryDirectory() as folder:
        for cost, keys in (million_instructions, 100), (peak_mib, 1_000):
            os.chdir(folder)
            small = measure(cost, keys)
            os.chdir(folder)
            for name, large in measure(cost, 10 * keys).items():
                growths.append(large / small[name])
                print(f"{cost.__name__:20} {name:20} {small[name]:6.1f} -> {large:6.1f}, x{growths[-1]:4.1f}")
    return int(max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
