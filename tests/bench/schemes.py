#!/usr/bin/python3
"""Times one algorithm of spxsign and of a peer in turns, and prints least time, median and ratio.

The peer is a shared object with SUPERCOP's crypto_sign interface and its own randombytes, or the openssl
program, 3.5 or later. Each round gives one figure for each side: the least time that it saw, except for
openssl, which reports only a mean. Times are CPU time, and elapsed time for spxsign on several threads.
The time of a shared object is that of all its threads. With no peer, spxsign is timed alone.
"""

import argparse
import ctypes
import json
import os
import re
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable

OPERATIONS = ("keygen", "sign", "verify")
# As in "spxsign bench".
MESSAGE_SIZE = 59
MOST_MESSAGES = 16
# More than any key or signed message takes.
ROOM = 1 << 22

# Microseconds for each operation.
Figures = dict[str, float]


def time_spxsign(options: argparse.Namespace) -> dict[str, Figures]:
    """One round, by back end."""
    command = [options.spxsign, "bench", "--json", "-a", options.algorithm]
    command += ["-j", str(options.jobs), "--milliseconds", str(options.milliseconds)]
    environments = [{"SPXSIGN_BACKEND": name} for name in options.backend] or [{}]
    rows = [
        json.loads(line)
        for forced in environments
        for line in subprocess.check_output(command, env=os.environ | forced).splitlines()
    ]
    return {row["backend"]: {name: row[f"{name}_us"]["least"] for name in OPERATIONS} for row in rows}


def least_time(work: Callable[[], int], milliseconds: int) -> float:
    """Runs the work at least once. It returns how many operations it did."""
    samples: list[float] = []
    end = time.process_time() + milliseconds / 1e3
    while not samples or time.process_time() < end:
        start = time.process_time()
        operations = work()
        samples.append((time.process_time() - start) / operations)
    return min(samples) * 1e6


class SharedObject:
    def __init__(self, path: str) -> None:
        self.library = ctypes.CDLL(os.path.abspath(path))
        self.public_key, self.secret_key, self.output = (ctypes.create_string_buffer(ROOM) for _ in range(3))
        self.size = ctypes.c_ulonglong()
        self.signed: list[bytes] = []

    def keygen(self) -> int:
        if self.library.crypto_sign_keypair(self.public_key, self.secret_key) != 0:
            raise SystemExit("the peer's crypto_sign_keypair failed")
        self.signed.clear()
        return 1

    def call(self, function: str, data: bytes, key: object) -> None:
        size = ctypes.c_ulonglong(len(data))
        if getattr(self.library, function)(self.output, ctypes.byref(self.size), data, size, key) != 0:
            raise SystemExit(f"the peer's {function} failed")

    def sign(self) -> int:
        self.call("crypto_sign", bytes([len(self.signed)]) * MESSAGE_SIZE, self.secret_key)
        if len(self.signed) < MOST_MESSAGES:
            self.signed.append(ctypes.string_at(self.output, self.size.value))
        return 1

    def verify(self) -> int:
        for signed in self.signed:
            self.call("crypto_sign_open", signed, self.public_key)
        return len(self.signed)

    def time(self, milliseconds: int) -> Figures:
        return {name: least_time(getattr(self, name), milliseconds) for name in OPERATIONS}


def time_openssl(program: str, algorithm: str) -> Figures:
    command = [program, "speed", "-mr", "-seconds", "1", algorithm]
    report = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    runs = re.findall(r"^\+R\d+:(\d+):[^:]+:([\d.]+)$", report, re.MULTILINE)
    if len(runs) != len(OPERATIONS):
        raise SystemExit(f"cannot read the report of openssl speed:\n{report}")
    return {name: float(seconds) / int(count) * 1e6 for name, (count, seconds) in zip(OPERATIONS, runs)}


def print_table(rounds: dict[str, list[Figures]]) -> None:
    print(f"{'':8}{'':10}{'least, us':>14}{'median, us':>14}{'ratio':>8}{'of medians':>12}")
    for name in OPERATIONS:
        samples = {side: [figures[name] for figures in taken] for side, taken in rounds.items()}
        for side, times in samples.items():
            least, median = min(times), statistics.median(times)
            line = f"{name:8}{side:10}{least:14.1f}{median:14.1f}"
            if "peer" in samples and side != "peer":
                line += f"{min(samples['peer']) / least:8.2f}{statistics.median(samples['peer']) / median:12.2f}"
            print(line)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spxsign", help="the program to time")
    parser.add_argument("algorithm")
    peer = parser.add_mutually_exclusive_group()
    peer.add_argument("--peer", metavar="FILE.so", help="the same algorithm with the SUPERCOP interface")
    peer.add_argument("--openssl", metavar="PROGRAM")
    parser.add_argument("--backend", action="append", default=[], help="may be repeated (default: all)")
    parser.add_argument("--jobs", type=int, default=1, help="threads for one operation of spxsign")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--milliseconds", type=int, default=200, help="for each operation in a round")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    shared_object = SharedObject(options.peer) if options.peer else None
    rounds: dict[str, list[Figures]] = defaultdict(list)
    for _ in range(options.rounds):
        if shared_object:
            rounds["peer"].append(shared_object.time(options.milliseconds))
        elif options.openssl:
            rounds["peer"].append(time_openssl(options.openssl, options.algorithm))
        for backend, figures in time_spxsign(options).items():
            rounds[backend].append(figures)
    print(f"{options.algorithm}, {options.rounds} rounds, {options.jobs} thread(s)")
    print_table(rounds)


if __name__ == "__main__":
    main()
