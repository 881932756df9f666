#!/usr/bin/python3
"""Shows how time and memory grow with the input: 10,000 trusted keys and a 100,000-line list, against a tenth.

usage: scale.py SPXSIGN. Each figure is the least of three runs. Fails if anything grows by more than 15 times,
which leaves half again for noise and for sorting.
"""

import base64
import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ALGORITHM = "SLH-DSA-SHA2-128f"
MOST_GROWTH = 15
PROGRAM = os.path.abspath(sys.argv[1])

# Seconds of CPU time, and peak resident MiB.
Cost = tuple[float, float]


def run(*arguments: str) -> Cost:
    # A child of this interpreter would start with our own peak as its own, so GNU time stands between.
    command = ["time", "-o", "peak", "-f", "%M", PROGRAM, "--store", "trust.db", "-j", "1", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: spxsign {' '.join(arguments)}")
    return usage.ru_utime + usage.ru_stime, int(Path("peak").read_text()) / 1024


def least(*arguments: str, fresh_store: bool = False) -> Cost:
    costs = []
    for _ in range(3):
        if fresh_store:
            Path("trust.db").unlink(missing_ok=True)
        costs.append(run(*arguments))
    return min(time for time, _ in costs), min(memory for _, memory in costs)


def write_public_key(number: int) -> str:
    """A key that nobody can sign with, which is all the same to a trust store."""
    bare = hashlib.sha256(b"%d" % number).digest()
    fingerprint = hashlib.sha256(ALGORITHM.encode() + b"\0" + bare).hexdigest()
    text = f"spxsign-public-key: 1\nAlgorithm: {ALGORITHM}\nKey: {fingerprint}\n"
    text += f"Public-Key:\n {base64.b64encode(bare).decode()}\n"
    path = Path(f"key-{number}.pub")
    path.write_text(f"{text}Checksum: {hashlib.sha256(text.encode()).hexdigest()[:16]}\n")
    return f"{path}\n"


def measure(keys: int, lines: int) -> dict[str, Cost]:
    run("keygen", "signer", "--no-passphrase")
    Path("keys").write_text("".join(map(write_public_key, range(keys))))
    Path("0").touch()
    # 100 links to one folder of 1,000 files stand for 100,000 files.
    for number in range(1, 1000):
        os.link("0", str(number))
    for folder in range(lines // 1000):
        os.symlink(".", f"in-{folder}")
    empty = hashlib.sha256().hexdigest()
    Path("SHA256SUMS").write_text("".join(f"{empty}  in-{i // 1000}/{i % 1000}\n" for i in range(lines)))
    run("sign", "-k", "signer.key", "0", "SHA256SUMS")
    return {
        "trust add, all keys": least("trust", "add", "signer.pub", "--files-from", "keys", fresh_store=True),
        "trust list": least("trust", "list"),
        "trust check": least("trust", "check"),
        "verify, one file": least("verify", "0"),
        "verify --check": least("verify", "--check", "SHA256SUMS"),
    }


def main() -> int:
    results = []
    for keys, lines in (1_000, 10_000), (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            results.append(measure(keys, lines))
    growths = []
    for name, (time, memory) in results[0].items():
        large_time, large_memory = results[1][name]
        growths += [large_time / time, large_memory / memory]
        print(f"{name:20} {time:7.3f} s -> {large_time:7.3f} s, x{growths[-2]:4.1f};", end=" ")
        print(f"{memory:5.1f} MiB -> {large_memory:5.1f} MiB, x{growths[-1]:4.1f}")
    return int(max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
