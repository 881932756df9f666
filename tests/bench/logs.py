#!/usr/bin/python3
"""What a log costs: a large batch, one append to a long log, an audit's memory, and a proof in verify.

This script writes the long logs itself. For the append and the proof, only the last tile of each level and the
last bundle exist, which is all that an append reads; the hashes above level 0 are random. The audited log is whole.
Witnesses are the tests' stand-ins, on loopback. Work is done in a temporary folder, which needs 3 GB; TMPDIR chooses
the file system.
"""

import argparse
import base64
import hashlib
import os
import random
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from commands import ENVIRONMENT, compare, forget, in_turns, make_packages, run
from cryptography.hazmat.primitives.asymmetric import ed25519  # type: ignore[import-not-found,unused-ignore]

WITNESS = Path(__file__).resolve().parents[1] / "stories/log/witness.py"
WIDTH = 256


def root_of(hashes: list[bytes]) -> bytes:
    while len(hashes) > 1:
        hashes = [hashlib.sha256(b"\1" + hashes[i] + hashes[i + 1]).digest() for i in range(0, len(hashes), 2)]
    return hashes[0]


def write_tile(log: str, level: object, index: int, items: list[bytes]) -> None:
    groups = f"{index:,}".split(",")
    name = "/".join([*(f"x{group:0>3}" for group in groups[:-1]), f"{groups[-1]:0>3}"])
    path = Path(log, f"public/tile/{level}/{name}" + (f".p/{len(items)}" if len(items) < WIDTH else ""))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(items))


def log_key(log: str) -> str:
    return Path(log, "policy").read_text().split()[1]


def make_log(spxsign: str, log: str, size: int, whole: bool = False) -> None:
    """Its entries are the statement of one/sample_0_all.deb, each under another name."""
    run(spxsign, "log", "init", log, "--origin", f"example.org/{log}")
    model = Path("unproved").read_bytes().split(b"\n\n")[0] + b"\n\n"
    hashes = []
    for first in range(0 if whole else size - size % WIDTH, size, WIDTH):
        entries = [model.replace(b"sample_0", b"sample_%d" % i) for i in range(first, min(size, first + WIDTH))]
        write_tile(log, "entries", first // WIDTH, [len(entry).to_bytes(2, "big") + entry for entry in entries])
        hashes += [hashlib.sha256(b"\0" + entry).digest() for entry in entries]
    subtrees, level, count = [], 0, size
    while count:
        if level and not whole:
            hashes = [random.Random(i).randbytes(32) for i in range(count % WIDTH)]
        tiles = [hashes[i : i + WIDTH] for i in range(0, len(hashes), WIDTH)]
        for index, tile in enumerate(tiles, (count - len(hashes)) // WIDTH):
            write_tile(log, level, index, tile)
        edge = hashes[len(hashes) - count % WIDTH :]
        while edge:
            last = len(edge) & -len(edge)
            subtrees.append(root_of(edge[-last:]))
            edge = edge[:-last]
        hashes, level, count = [root_of(tile) for tile in tiles if len(tile) == WIDTH], level + 1, count // WIDTH
    root = subtrees[0]
    for left in subtrees[1:]:
        root = root_of([left, root])
    text = f"example.org/{log}\n{size}\n{base64.b64encode(root).decode()}\n"
    key = ed25519.Ed25519PrivateKey.from_private_bytes(base64.b64decode(Path(log, "key").read_text().split()[-1]))
    signature = base64.b64encode(bytes.fromhex(log_key(log).split("+")[1]) + key.sign(text.encode())).decode()
    Path(log, "public/checkpoint").write_text(f"{text}\n— example.org/{log} {signature}\n", encoding="utf-8")
    os.sync()


@contextmanager
def two_witnesses(log: str) -> Iterator[None]:
    lines = [f"log {log_key(log)}"]
    with ExitStack() as stack:
        for name in ("first", "second"):
            folder = Path(f"{log}-{name}")
            folder.mkdir()
            (folder / "log").write_text(log_key(log))
            command = ["/usr/bin/python3", str(WITNESS), str(folder), f"witness.example/{name}"]
            witness = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(witness.kill)
            while witness.poll() is None and not ((folder / "port").exists() and (folder / "port").read_text()):
                time.sleep(0.05)
            key, port = ((folder / file).read_text().strip() for file in ("vkey", "port"))
            lines.append(f"witness {name} {key} http://127.0.0.1:{port}/")
        Path(log, "policy").write_text("\n".join([*lines, "group both all first second", "quorum both\n"]))
        yield


def processor_time(*command: str) -> float:
    """In seconds, of all threads and of curl, the kernel's share included."""
    forget("archive/*sig")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def large_batch(options: argparse.Namespace) -> None:
    count = 64_000 // options.shrink
    Path("all").write_text("\n".join(make_packages("archive", count, 1000)))
    make_log(options.spxsign, "batch", 1000)
    sign = (options.spxsign, "sign", "-k", "bench.key", "--batch", "--files-from", "all")
    with two_witnesses("batch"):
        times = [(processor_time(*sign), processor_time(*sign, "--log", "batch")) for _ in range(3)]
    plain, logged = (min(each) for each in zip(*times, strict=True))
    print(f"Sign {count:,} packages: {plain:.2f} s of CPU; with --log: {logged:.2f} s, or {logged - plain:.2f} s more")
    shutil.rmtree("archive")


def one_append(options: argparse.Namespace) -> None:
    """With no signing and no witnesses, whose time would hide the difference. Both last bundles are equally full."""
    make_log(options.spxsign, "short", 1000)
    make_log(options.spxsign, "long", 10_000_104)
    add = partial(run, options.spxsign, "log", "add")
    short, long = (partial(add, log, "one/sample_0_all.deb") for log in ("short", "long"))
    unprove = partial(shutil.copy, "unproved", "one/sample_0_all.deb.spxsig")
    compare("Append to a log of 1,000", short, "of 10 million", long, 21, unprove)


def whole_audit(options: argparse.Namespace) -> None:
    count = 1_000_000 // options.shrink
    make_log(options.spxsign, "audited", count, whole=True)
    command = options.spxsign, "log", "audit", "audited", "--policy", "audited/policy", "--state", "audited/state"
    audit = partial(run, "time", "-f", "%M", "-o", "peak", *command)
    [[taken]] = in_turns([audit], 1)
    print(f"Audit {count:,} entries: {taken / 1e3:.1f} s, peak memory {int(Path('peak').read_text()) / 1024:.1f} MiB")
    shutil.rmtree("audited")


def one_proof(options: argparse.Namespace) -> None:
    spxsign = options.spxsign
    make_log(spxsign, "proving", 10_000_104)
    [package] = make_packages("proved", 1, 80_000)
    with two_witnesses("proving"):
        run(spxsign, "sign", "-k", "bench.key", "--log", "proving", package)
    shutil.copy("unproved", "one/sample_0_all.deb.spxsig")
    run(spxsign, "keygen", "root", "--no-passphrase")
    for keyring in ("plain", "strict"):
        run(spxsign, "keyring", "init", keyring, "--name", keyring, "--root", "root.pub")
        run(spxsign, "keyring", "add", keyring, "bench.pub")
        if keyring == "strict":
            run(spxsign, "keyring", "set", keyring, "--log-policy", "proving/policy")
        run(spxsign, "keyring", "sign", keyring, "-k", "root.key")
        run(spxsign, "trust", "add", "--yes", "--store", f"{keyring}.db", keyring)
    verify = partial(run, str(Path(spxsign).with_name("spxsignv")), "--store")
    works = [partial(verify, "plain.db", "one/sample_0_all.deb"), partial(verify, "strict.db", package)]
    plain, strict = (min(times) for times in in_turns([*works], 1000 // options.shrink))
    print(f"Verify one package: {plain:.2f} ms; with a proof: {strict:.2f} ms, which is {strict - plain:.2f} ms more")


def main() -> None:
    cases = {"batch": large_batch, "append": one_append, "audit": whole_audit, "proof": one_proof}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spxsign", type=os.path.abspath, help="the program")
    parser.add_argument("--only", action="append", choices=cases, help="run just this case")
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="for a trial: do one Nth of the work")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        ENVIRONMENT.update(SPXSIGN_STORE=f"{folder}/trust.db", HOME=folder)
        run(options.spxsign, "keygen", "bench", "--no-passphrase")
        [package] = make_packages("one", 1, 80_000)
        run(options.spxsign, "sign", "-k", "bench.key", "-o", "unproved", package)
        for name in options.only or cases:
            cases[name](options)


if __name__ == "__main__":
    main()
