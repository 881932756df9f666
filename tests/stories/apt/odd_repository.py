"""Odd but harmless repositories: odd_repository.py SEED VERSION FOLDER DEBS.

It writes the release with that version of the package demo into FOLDER, without signatures, and
prints shell assignments that say how a client is to reach it. The seed chooses one trait from each
group of TRAITS, the first one most often. $ODDITIES, such as "date=iso suite=flat", chooses instead.
DEBS holds demo-VERSION.deb and other.deb.
"""

import bz2
import gzip
import hashlib
import lzma
import os
import pathlib
import random
import shlex
import subprocess
import sys
import time

# What a source says, the folder of the release, and the fields that name it.
SUITES = {
    "plain": ("stable", "dists/stable", ["Suite: stable"]),
    "slash": ("stable/updates", "dists/stable/updates", ["Codename: stable"]),
    "deep": ("a/b/c", "dists/a/b/c", ["Suite: a/b/c"]),
    "alias": ("stable", "dists/bookworm", ["Codename: bookworm"]),
    "nameless": ("stable", "dists/stable", []),
    "codename": ("stable", "dists/stable", ["Suite: . stable", "Codename: stable"]),
    "signs": ("1.0+b~c", "dists/1.0+b~c", ["Suite: 1.0+b~c"]),
    "flat": ("./", ".", ["Suite: stable"]),
    "flat-root": ("/", ".", []),
    "flat-below": ("x/amd64/", "x/amd64", ["Codename: x"]),
}
DATES = {
    "plain": "%a, %d %b %Y %H:%M:%S UTC",
    "gmt": "%a, %d %b %Y %H:%M:%S GMT",
    "zero": "%a, %d %b %Y %H:%M:%S +0000",
    "short": "%a, %-d %b %Y %-H:%M:%S Z",
    "asctime": "%a %b %e %H:%M:%S %Y",
    "rfc850": "%A, %d-%b-%y %H:%M:%S GMT",
    "zoned": "%a, %d %b %Y %H:%M:%S +0200",
    "iso": "%Y-%m-%dT%H:%M:%SZ",
    "words": "the other day",
    "none": None,
    "future": "%a, %d %b %Y %H:%M:%S UTC",
}
COMPRESSORS = {
    "": bytes,
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE),
    ".zst": lambda data: subprocess.check_output(["zstd", "-qc"], input=data),
    ".lz4": lambda data: subprocess.check_output(["lz4", "-qc"], input=data),
}
DIGESTS = {"MD5Sum": "md5", "SHA1": "sha1", "SHA256": "sha256", "SHA512": "sha512"}


def changed(name, change):
    return lambda lines: [change(line) if line.startswith(name + ":") else line for line in lines]


def without(*names):
    return lambda lines: [line for line in lines if line.split(":")[0] not in names]


# Each of these edits the lines of a stanza, or of a release.
LINES = {
    "plain": list,
    "bare-line": lambda lines: [*lines[:1], "a note with no colon", "X-Pad: 1", *lines[1:]],
    "twice": lambda lines: [lines[0], "Label: a", *lines, "Label: b"],
    "lower-case": lambda lines: [line[:3].lower() + line[3:] for line in lines],
    "tight": lambda lines: [line.replace(": ", ":", 1) for line in lines],
    "blanks": lambda lines: [line.replace(": ", ":\t ", 1) + " \t" for line in lines],
    "latin-1": lambda lines: [*lines, "X-By: J\xf6rg"],
    "long": lambda lines: [*lines, "X-Long: " + "word " * 3000],
    "empty-field": lambda lines: [*lines, "X-Empty:"],
    "folded": lambda lines: [*lines, "X-Folded: a", "\tb", " .", " Filename: c"],
    "comment": lambda lines: [*lines[:1], "# note: generated", *lines[1:]],
}
STANZAS = {
    **LINES,
    "very-long": lambda lines: [*lines, "X-Long: " + "word " * 40000],
    "leading-slash": changed("Filename", lambda line: line.replace(" ", " /", 1)),
    "leading-dot": changed("Filename", lambda line: line.replace(" ", " ./", 1)),
    "two-slashes": changed("Filename", lambda line: line.replace("/", "//")),
    "up-and-down": changed("Filename", lambda line: line.replace(" ", " pool/../", 1)),
    "size-zeros": changed("Size", lambda line: line.replace(" ", " 00")),
    "size-plus": changed("Size", lambda line: line.replace(" ", " +")),
    "size-twice": lambda lines: [*lines[:1], "Size: 1", *lines[1:]],
    "odd-numbers": lambda lines: [*lines, "Installed-Size: 1.5"],
    "sha256-only": without("MD5sum", "SHA512"),
    "sha512-only": without("MD5sum", "SHA256"),
}
# No client can install such a package, which must not hold back the one beside it.
NEIGHBOURS = {
    **STANZAS,
    "md5-only": without("SHA256", "SHA512"),
    "no-file": without("Filename", "Size"),
    "no-size": without("Size"),
    "no-version": without("Version"),
    "bad-digest": changed("SHA256", lambda line: line[:-3]),
}
TEXTS = {
    "plain": str,
    "leading-empty": lambda text: "\n" + text,
    "trailing-empty": lambda text: text + "\n\n",
    "no-last-newline": lambda text: text.rstrip("\n"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
}
TRAITS = {
    "suite": SUITES,
    "date": DATES,
    "origin": ["Example", "", "A & B, Inc."],
    "valid": ["none", "month"],
    "release-lines": LINES,
    "release-text": TEXTS,
    "digests": ["SHA256", "SHA512", "MD5Sum,SHA1,SHA256,SHA512", "SHA512,SHA256,MD5Sum"],
    "also-lists": ["nothing", "own-files", "component", "absent", "twice"],
    "files": ["both", "InRelease", "Release"],
    "by-hash": ["no", "yes", "only", "claimed"],
    "compression": [",.gz", *COMPRESSORS, ".xz,.gz", ".lzma,.bz2", ",.zst,.lz4"],
    "stanza": STANZAS,
    "neighbour": NEIGHBOURS,
    "index-text": TEXTS,
    "pool": ["demo_{}_all.deb", "demo_1%3a{}~a+b_all.deb", "my demo {}.deb"],
    "keep": ["plain", "lz4", "gz", "xz", "zst"],
    "route": ["direct", "moved", "redirector", "list", "list.gz", "file", "password"],
    "faults": ["none", "503", "429", "hangup", "truncate"],
}


def choose(seed):
    dice = random.Random(seed)
    traits = {group: next(iter(names)) for group, names in TRAITS.items()}
    if "ODDITIES" in os.environ:
        return traits | dict(word.split("=") for word in shlex.split(os.environ["ODDITIES"]))
    return traits | {group: dice.choice(list(names)) for group, names in TRAITS.items() if dice.random() < 0.4}


def put(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def as_text(lines):
    return "".join(line + "\n" for line in lines)


def stanza(root, name, version, file, deb):
    put(root / "pool" / file, deb)
    return [
        f"Package: {name}",
        f"Version: {version}",
        "Architecture: all",
        f"Filename: pool/{file}",
        f"Size: {len(deb)}",
        f"MD5sum: {hashlib.md5(deb).hexdigest()}",
        f"SHA256: {hashlib.sha256(deb).hexdigest()}",
        f"SHA512: {hashlib.sha512(deb).hexdigest()}",
        "Description: a package for tests",
    ]


def packages(traits, version, root, debs):
    demo = stanza(root, "demo", version, traits["pool"].format(version), (debs / f"demo-{version}.deb").read_bytes())
    other = stanza(root, "other", 1, "other_1_all.deb", (debs / "other.deb").read_bytes())
    text = as_text([*NEIGHBOURS[traits["neighbour"]](other), "", *STANZAS[traits["stanza"]](demo)])
    return TEXTS[traits["index-text"]](text).encode("latin-1")


def write_indexes(traits, folder, name, index):
    """Returns all that the release is to list."""
    served = {name + suffix: COMPRESSORS[suffix](index) for suffix in traits["compression"].split(",")}
    for path, data in served.items():
        if traits["by-hash"] != "only":
            put(folder / path, data)
        for field in {"SHA256", "SHA512"} & set(traits["digests"].split(",")):
            if traits["by-hash"] in ("yes", "only"):
                put((folder / path).parent / "by-hash" / field / hashlib.new(DIGESTS[field], data).hexdigest(), data)
    listed = list(({name: index} | served).items())
    if traits["also-lists"] == "component":
        put(folder / "main/Release", b"Archive: stable\nComponent: main\n")
        listed.append(("main/Release", (folder / "main/Release").read_bytes()))
    if traits["also-lists"] == "own-files":
        own = ["Release", "InRelease", "Release.gpg", "Release.spxsig", "Release.keyring", "spxsig/" + "0" * 64]
        listed += [(path, b"of the last release") for path in own]
    if traits["also-lists"] == "absent":
        listed.append(("main/installer/images/SHA256SUMS", b"not mirrored"))
    return listed * (2 if traits["also-lists"] == "twice" else 1)


def release(traits, version, names, listed):
    lines = ["Architectures: all", *names]
    if traits["origin"]:
        lines.append("Origin: " + traits["origin"])
    if DATES[traits["date"]]:
        moment = time.time() + 60 * version + (86400 if traits["date"] == "future" else -86400)
        lines.append("Date: " + time.strftime(DATES[traits["date"]], time.gmtime(moment)))
    if traits["valid"] == "month":
        lines.append("Valid-Until: " + time.strftime(DATES["plain"], time.gmtime(time.time() + 30 * 86400)))
    if traits["by-hash"] != "no":
        lines.append("Acquire-By-Hash: yes")
    for field in traits["digests"].split(","):
        lines.append(field + ":")
        lines += [f" {hashlib.new(DIGESTS[field], data).hexdigest()} {len(data):8} {path}" for path, data in listed]
    return TEXTS[traits["release-text"]](as_text(LINES[traits["release-lines"]](lines))).encode("latin-1")


def main(seed, version, root, debs):
    traits = choose(seed)
    suite, path, names = SUITES[traits["suite"]]
    flat = suite.endswith("/")
    index = packages(traits, version, root, debs)
    listed = write_indexes(traits, root / path, "Packages" if flat else "main/binary-all/Packages", index)
    put(root / path / "Release", release(traits, version, names, listed))
    if traits["suite"] == "alias":
        (root / "dists/stable").symlink_to("bookworm")
    odd = [f"{group}={name}" for group, name in traits.items() if name != next(iter(TRAITS[group]))]
    told = traits | {"oddities": shlex.join(odd), "suite": suite, "folder": path}
    for name in ("oddities", "suite", "folder", "origin", "date", "files", "keep", "route", "faults"):
        print(f"odd[{name}]={shlex.quote(told[name])}")


main(int(sys.argv[1]), int(sys.argv[2]), pathlib.Path(sys.argv[3]), pathlib.Path(sys.argv[4]))
