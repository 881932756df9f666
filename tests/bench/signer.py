#!/usr/bin/python3
"""Times `sign` through a signer's socket against a key file, and watches the signer's memory over many signatures.

The signer keeps a journal. Work is done in a temporary folder; TMPDIR chooses the file system, whose syncs count.
"""

import argparse
import contextlib
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from commands import ENVIRONMENT, in_turns, make_packages, run


@contextlib.contextmanager
def signer(spxsign: str, name: str, *options: str) -> Iterator[int]:
    """Listens on NAME.sock. Gives the id of its process."""
    command = [spxsign, "serve", "--socket", f"{name}.sock", "--journal", f"{name}.journal", *options]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        try:
            if process.stdout is None or not process.stdout.readline():
                raise SystemExit("the signer did not start")
            yield process.pid
        finally:
            process.terminate()


def one_signature(options: argparse.Namespace) -> None:
    """A key file's run builds the key's top tree or reads it from KEY.tree. The signer has it in memory."""
    spxsign = options.spxsign
    [package] = make_packages("one", 1, 80_000)
    for algorithm in options.algorithm or ["SPHINCS-256", "SLH-DSA-SHA2-128f", "SPHINCS+-SHA2-128f-q20"]:
        key = f"{algorithm}.key"
        run(spxsign, "keygen", algorithm, "-a", algorithm, "--no-passphrase")
        with signer(spxsign, "any", "-k", key), signer(spxsign, "scoped", "-k", key, "--packages", "sample"):
            keys = [key, "unix:any.sock", "unix:scoped.sock"]
            samples = in_turns([partial(run, spxsign, "sign", "-k", each, package) for each in keys], options.rounds)
        least = [min(times) for times in samples]
        median = [statistics.median(times) for times in samples]
        cache = "with" if Path(f"{key}.tree").exists() else "without"
        print(f"{algorithm}, key file {cache} a cached tree: {least[0]:.2f} ms least, {median[0]:.2f} median")
        for i, title in ((1, "Through the socket"), (2, "The same under --packages")):
            print(
                f"  {title}: {least[i]:.2f}, {median[i]:.2f}; "
                f"{least[i] / least[0]:.2f} and {median[i] / median[0]:.2f} times the key file's time",
                flush=True,
            )


def resident_kib(process: int) -> int:
    [size] = re.findall(r"^VmRSS:\s*(\d+)", Path(f"/proc/{process}/status").read_text(), re.MULTILINE)
    return int(size)


def many_signatures(options: argparse.Namespace) -> None:
    """Each signature is a real one, of a package that the signer reads. A connection asks for ten."""
    spxsign = options.spxsign
    packages = make_packages("many", 10, 1000)
    algorithm = (options.algorithm or ["SPHINCS-256"])[0]
    run(spxsign, "keygen", "many", "-a", algorithm, "--no-passphrase", "--experimental")
    with signer(spxsign, "many", "-k", "many.key", "--packages", "sample") as process:
        sizes = []
        for _ in range(10):
            for _ in range(options.signatures // 100):
                run(spxsign, "sign", "-k", "unix:many.sock", *packages)
            sizes.append(resident_kib(process))
            print(
                f"After {len(Path('many.journal').read_bytes().splitlines()):,} signatures: {sizes[-1]} KiB", flush=True
            )
    print(f"The signer's memory at the end is {sizes[-1] / sizes[0]:.2f} times that after the first tenth")


def main() -> None:
    cases = {"one": one_signature, "many": many_signatures}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spxsign", type=os.path.abspath, help="the program")
    parser.add_argument("--only", action="append", choices=cases, help="run just this case")
    parser.add_argument("--algorithm", action="append", help='the case "many" takes the first')
    parser.add_argument("--rounds", type=int, default=100, help='for the case "one"')
    parser.add_argument("--signatures", type=int, default=100_000, help='for the case "many"')
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        ENVIRONMENT.update(SPXSIGN_STORE=f"{folder}/trust.db", HOME=folder)
        for name in options.only or cases:
            cases[name](options)


if __name__ == "__main__":
    main()
