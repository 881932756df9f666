"""The client's two programs hold no code that signs, and need only libraries that a client has.

client.py BUILD_FOLDER [size]

With "size", it checks the lines of spxsignv and nothing else.
"""

import re
import subprocess
import sys
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
SOURCES = Path(__file__).resolve().parents[2] / "src"
CLIENT_PROGRAMS = ("spxsignv", "spxsign-apt")
MOST_LINES = 12_000

# Whatever makes or opens a secret key, builds a tree, or asks a signer for a signature includes one of these.
SIGNING_HEADERS = {
    "core/crypto/scheme/signing.hpp",
    "core/crypto/tree/forest.hpp",
    "core/format/key/key_file.hpp",
    "core/format/key/secret_key.hpp",
    "core/format/statement/signer.hpp",
}
# The last is one whole symbol, since a static sodium_init() brings in others that start with it.
SIGNING_SYMBOLS = {"spxsign::SigningScheme::", "spxsign::Forest::", "spxsign::signing_with", " crypto_pwhash\n"}

# What apt and dpkg need themselves, and the two that a client adds.
LIBRARIES_OF_APT = {"c", "m", "gcc_s", "stdc++", "z", "bz2", "lzma", "zstd", "lz4"}
ALLOWED_LIBRARIES = LIBRARIES_OF_APT | {"sodium", "sqlite3"}


def output(*command):
    return subprocess.run(command, cwd=BUILD, check=True, capture_output=True, text=True).stdout


def sources_of(program):
    """Each file under src/ that the compiler read for the program or for one of its libraries."""
    objects = [name for name in output("ninja", "-t", "inputs", f"src/tool/{program}").split() if name.endswith(".o")]
    names = set(re.findall(r"^ +(.+)", output("ninja", "-t", "deps", *objects), re.MULTILINE))
    paths = {(BUILD / name).resolve() for name in names}
    return {str(path.relative_to(SOURCES)) for path in paths if path.is_relative_to(SOURCES)}


def signing_code_in(program):
    symbols = output("nm", "--demangle", f"src/tool/{program}")
    return (sources_of(program) & SIGNING_HEADERS) | {name for name in SIGNING_SYMBOLS if name in symbols}


def libraries_of(program):
    return set(re.findall(r"\(NEEDED\).*\[lib(.+?)\.so", output("readelf", "--dynamic", f"src/tool/{program}")))


def lines_of(program):
    return [line.strip() for name in sources_of(program) for line in (SOURCES / name).read_text().splitlines()]


def size_problems():
    if (lines := len(lines_of("spxsignv"))) > MOST_LINES:
        yield f"spxsignv is made from {lines} lines; the target is {MOST_LINES}"


def problems():
    # A name that has gone out of use would let anything pass.
    if unused := (SIGNING_HEADERS | SIGNING_SYMBOLS) - signing_code_in("spxsign"):
        yield f"even spxsign lacks {sorted(unused)}"
    for program in CLIENT_PROGRAMS:
        lines = lines_of(program)
        code = [line for line in lines if line and not line.startswith("//")]
        print(f"{program}: {len(lines)} lines, {len(code)} of them code; libraries {sorted(libraries_of(program))}")
        if not lines:
            yield f"no source of {program} was found"
        if found := signing_code_in(program):
            yield f"{program} holds signing code: {sorted(found)}"
        if found := libraries_of(program) - ALLOWED_LIBRARIES:
            yield f"{program} needs the libraries {sorted(found)}"


sys.exit("\n".join(size_problems() if "size" in sys.argv[2:] else problems()) or 0)
