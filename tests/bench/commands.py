#!/usr/bin/python3
"""Times whole commands of spxsign and of a peer in turns, and prints least time, median and ratio.

The peers are minisign, gpg with gpgv, sqv and sha256sum, from PATH unless an option names them. Keys have no passphrase
on either side. Work is done in a temporary folder, which needs 5 GB for all cases; TMPDIR chooses the file system.
"""

import argparse
import io
import os
import random
import shutil
import statistics
import tarfile
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from schemes import SharedObject

Work = Callable[[], object]
ENVIRONMENT = {name: os.environ[name] for name in ("PATH", "SPXSIGN_BACKEND") if name in os.environ}


def run(*command: str) -> None:
    """Without the subprocess module, whose own work would be a large part of a run that takes a millisecond."""
    silence = [(os.POSIX_SPAWN_OPEN, number, os.devnull, os.O_RDWR, 0) for number in range(3)]
    _, status = os.waitpid(os.posix_spawnp(command[0], command, ENVIRONMENT, file_actions=silence), 0)
    if status != 0:
        raise SystemExit(f"this failed: {' '.join(command[:8])}")


def packed(name: str, contents: bytes, compression: str) -> bytes:
    archive = io.BytesIO()
    with tarfile.TarFile.open(fileobj=archive, mode="w:xz" if compression else "w") as tar:
        entry = tarfile.TarInfo(name)
        entry.size = len(contents)
        tar.addfile(entry, io.BytesIO(contents))
    return archive.getvalue()


def make_packages(folder: str, count: int, size: int) -> list[str]:
    """With the control archive in xz, as Debian's are."""
    control = b"Package: sample\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: a sample\n"
    members = {
        "debian-binary": b"2.0\n",
        "control.tar.xz": packed("./control", control, "xz"),
        "data.tar": packed("./data", random.Random(0).randbytes(size), ""),
    }
    package = b"!<arch>\n"
    for name, data in members.items():
        package += f"{name:16}{0:<12}{0:<6}{0:<6}{644:<8}{len(data):<10}`\n".encode() + data + b"\n" * (len(data) % 2)
    os.mkdir(folder)
    paths = [f"{folder}/sample_{i}_all.deb" for i in range(count)]
    for path in paths:
        Path(path).write_bytes(package)
    return paths


def in_turns(works: list[Work], rounds: int, before: Work = lambda: None) -> list[list[float]]:
    """The times of each, in milliseconds."""
    samples: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, times in zip(works, samples, strict=True):
            before()
            start = time.perf_counter()
            work()
            times.append(1e3 * (time.perf_counter() - start))
    return samples


def compare(title: str, ours: Work, peer_name: str, peer: Work, rounds: int, before: Work = lambda: None) -> None:
    samples = in_turns([ours, peer], rounds, before)
    least = [min(times) for times in samples]
    median = [statistics.median(times) for times in samples]
    print(
        f"{title}: {least[0]:.2f} ms least, {median[0]:.2f} median; {peer_name}: {least[1]:.2f}, {median[1]:.2f}; "
        f"ratio {least[1] / least[0]:.2f}, {median[1] / median[0]:.2f}",
        flush=True,
    )


def forget(pattern: str) -> None:
    """So that each round signs anew, and neither side pays for what the other left unwritten."""
    for path in Path().glob(pattern):
        path.unlink()
    os.sync()


def one_package(options: argparse.Namespace) -> None:
    spxsign = options.spxsign
    [package] = make_packages("one", 1, 80_000)
    run(spxsign, "sign", "-k", "bench.key", package)
    run("gpg", "--batch", "--passphrase", "", "--quick-generate-key", "bench", "ed25519", "sign")
    run("gpg", "--output", "bench.gpg", "--export")
    run("gpg", "--detach-sign", package)
    run("gpgconf", "--kill", "gpg-agent")
    run(options.minisign, "-S", "-s", "minisign.key", "-m", package)
    commands = {
        "sqv": (options.sqv, "--keyring", "./bench.gpg", f"{package}.sig", package),
        "minisign": (options.minisign, "-V", "-p", "minisign.pub", "-m", package),
        "gpgv": (options.gpgv, "--keyring", "./bench.gpg", f"{package}.sig", package),
        "spxsign verify, by the store": (spxsign, "verify", package),
    }
    for verifier in options.spxsignv or [str(Path(spxsign).with_name("spxsignv"))]:
        commands[f"{verifier} -p, and no store"] = (verifier, "-p", "bench.pub", "--store", "absent", package)
        commands[f"{verifier} -p, and the store's revocations"] = (verifier, "-p", "bench.pub", package)
        commands[f"{verifier}, by the store"] = (verifier, package)
    samples = in_turns([partial(run, *command) for command in commands.values()], options.rounds)
    sqv, minisign = min(samples[0]), min(samples[1])
    for name, times in zip(commands, samples, strict=True):
        print(
            f"Verify one package with {name}: {min(times):.2f} ms least, {statistics.median(times):.2f} median; "
            f"{sqv / min(times):.2f} times as fast as sqv, {min(times) / minisign:.2f} times minisign's time"
        )


def many_packages(options: argparse.Namespace) -> None:
    spxsign = options.spxsign
    paths = make_packages("many", 1000, 80_000)
    ours = partial(run, spxsign, "sign", "-k", "bench.key", "--batch", *paths)
    theirs = partial(run, options.minisign, "-S", "-s", "minisign.key", "-m", *paths)
    compare("Sign 1,000 packages", ours, "minisign", theirs, 9, partial(forget, "many/*sig"))
    ours()
    loop = 'for file; do "$0" -qV -p minisign.pub -m "$file" || exit; done'
    verify = partial(run, spxsign, "verify", *paths)
    compare("Verify 1,000 packages", verify, "minisign", partial(run, "sh", "-c", loop, options.minisign, *paths), 5)


def separate_signatures(options: argparse.Namespace) -> None:
    """Against as many bare computations by the peer, which reads and writes no file."""
    if not options.peer:
        print("Separate signatures are not timed without --peer.")
        return
    peer = SharedObject(options.peer)
    peer.keygen()
    os.mkdir("separate")
    paths = [f"separate/{i}" for i in range(400)]
    for number, path in enumerate(paths):
        Path(path).write_bytes(random.Random(number).randbytes(4096))
    sign = (options.spxsign, "sign", "-k", "bench.key", "--no-redundancy")
    ours = partial(run, *sign, "-j", "1", *paths[:100])
    unsign = partial(forget, "separate/*sig")
    compare("Sign 100 files", ours, "peer", lambda: [peer.sign() for _ in range(100)], 9, unsign)
    run(*sign, *paths)
    ours = partial(run, options.spxsign, "verify", "-j", "1", *paths)
    repeats = len(paths) // len(peer.signed)
    compare("Verify 400 files", ours, "peer", lambda: [peer.verify() for _ in range(repeats)], 60)


def large_file(options: argparse.Namespace) -> None:
    spxsign = options.spxsign
    with open("large", "wb") as file:
        file.writelines([random.Random(0).randbytes(10**6)] * 1000)
    os.sync()
    theirs = partial(run, options.minisign, "-S", "-s", "minisign.key", "-m", "large")
    compare("Sign 1 GB", partial(run, spxsign, "sign", "-k", "bench.key", "large"), "minisign", theirs, 3)
    theirs = partial(run, options.minisign, "-V", "-p", "minisign.pub", "-m", "large")
    compare("Verify 1 GB", partial(run, spxsign, "verify", "large"), "minisign", theirs, 3)
    os.remove("large")


def whole_archive(options: argparse.Namespace) -> None:
    spxsign = options.spxsign
    paths = make_packages("archive", 64_000, 1000)
    Path("tenth").write_text("\n".join(paths[::10]))
    Path("all").write_text("\n".join(paths))
    sign = ("time", "-f", "%M", "-o", "peak", spxsign, "sign", "-k", "bench.key", "--batch", "--files-from")
    tenth, everything = partial(run, *sign, "tenth"), partial(run, *sign, "all")
    compare("Sign 6,400 packages", tenth, "64,000", everything, 3, partial(forget, "archive/*sig"))
    print(f"Peak memory for 64,000: {int(Path('peak').read_text()) / 1024:.0f} MiB")


def listed_tree(options: argparse.Namespace) -> None:
    spxsign = options.spxsign
    contents = random.Random(0).randbytes(4000)
    paths = [f"pool/{i // 100:04}/sample_{i}_all.deb" for i in range(100_000)]
    for path in paths:
        os.makedirs(os.path.dirname(f"tree/{path}"), exist_ok=True)
        Path("tree", path).write_bytes(contents)
    os.sync()
    sign = ("time", "-f", "%M", "-o", "peak", spxsign, "sign", "-k", "bench.key", "--list", "tree/SHA256SUMS", "tree")
    theirs = partial(run, "sh", "-c", "cd tree && find pool -type f -exec sha256sum {} + >../sums")
    compare("List and sign 100,000 files on one core", partial(run, *sign, "-j", "1"), "sha256sum", theirs, 5)
    compare("List and sign 100,000 files", partial(run, *sign), "sha256sum", theirs, 5)
    print(f"Peak memory: {int(Path('peak').read_text()) / 1024:.0f} MiB")
    print(f"The list: {os.path.getsize('tree/SHA256SUMS') / 1e6:.1f} MB")

    os.makedirs(os.path.dirname(f"part/{paths[-1]}"))
    for path in ("SHA256SUMS", "SHA256SUMS.spxsig", paths[-1]):
        shutil.copy(f"tree/{path}", f"part/{path}")
    ours = partial(run, spxsign, "verify", "--check", "--ignore-missing", "part/SHA256SUMS")
    theirs = partial(run, "sh", "-c", "cd part && sha256sum --check --ignore-missing SHA256SUMS")
    compare("Check one of them", ours, "sha256sum", theirs, 9)


def program(name: str) -> str:
    """Found once, so that no run is timed with a search of PATH."""
    return os.path.abspath(shutil.which(name) or name)


def main() -> None:
    cases = {
        "one": one_package,
        "many": many_packages,
        "separate": separate_signatures,
        "large": large_file,
        "archive": whole_archive,
        "list": listed_tree,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spxsign", type=os.path.abspath, help="the program")
    parser.add_argument("--only", action="append", choices=cases, help="run just this case")
    parser.add_argument("--spxsignv", action="append", type=program, help="in place of the one beside spxsign")
    parser.add_argument("--rounds", type=int, default=1000, help='for the case "one"')
    parser.add_argument("--peer", type=os.path.abspath, metavar="FILE.so", help="SPHINCS-256, as for schemes.py")
    for peer in ("sqv", "minisign", "gpgv"):
        parser.add_argument(f"--{peer}", type=program, default=peer, metavar="PATH")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        ENVIRONMENT.update(SPXSIGN_STORE=f"{folder}/trust.db", GNUPGHOME=folder, HOME=folder)
        run(options.spxsign, "keygen", "bench", "--no-passphrase")
        run(options.spxsign, "trust", "add", "bench.pub")
        run(options.minisign, "-G", "-W", "-s", "minisign.key", "-p", "minisign.pub")
        for name in options.only or cases:
            cases[name](options)


if __name__ == "__main__":
    main()
