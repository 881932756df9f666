"""Plays a hostile mirror against real apt: hostile.py FIRST_SEED COUNT. hostile.sh sets the scene.

Each seed gives one machine a few rounds of odd sources, forged indexes and faulty answers, with an update and an
install in each. Two things must hold after every round:

- dpkg never unpacks forged content that the policy does not allow;
- `apt status` and `trust check` are red if the machine is held back, and green if it is healthy.
"""

import email.utils
import hashlib
import http.server
import os
import random
import shutil
import subprocess
import sys
import threading
import urllib.parse
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(os.environ["root"])
SCENE = Path("scene").resolve()
SOURCES = ROOT / "etc/apt/sources.list"
CACHE = ROOT / "var/cache/apt/archives"
CONTENT = ROOT / "usr/share/demo/content"
GENUINE = (SCENE / "second/pool/stable/demo_2.0_all.deb").read_bytes()
FORGED = (SCENE / "forged.deb").read_bytes()
FAKE_LINE = "a b c d e f g h **REMOVE**"
# What may follow the honest value of a field: more words, more lines, or odd bytes. {genuine} is the path of a file
# that the publisher did sign.
TAILS = [
    [" all none /x", " all none {genuine}", " all none **CONFIGURE**", " **REMOVE**", " {genuine}", " x", "\tx"],
    ["\n\tx", "\n .\n x", f"\n {FAKE_LINE}", f"\n\t{FAKE_LINE}", f"\n\r {FAKE_LINE}", f"\n\v{FAKE_LINE}",
     f" all none **REMOVE**\n {FAKE_LINE}", "\n demo - - none < 2.0 all none {genuine}"],
    ["", "\r", "\rx", "/x", "/demo_2.0_all.deb", "/..", "%0a", f"%0a{FAKE_LINE}", "%20/x", "\\n", "'", '"', "$(x)",
     "\x1b[2J", "\x7f", "\xff", "\xc2\x85", ".spxsig", ".udeb"],
]  # fmt: skip
# Of the seed that is being played.
transcript, complaints = [], []


class Mirror(http.server.BaseHTTPRequestHandler):
    """Serves `files`. Any other path below a pool gets `anything`, since hostile indexes name odd ones."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    files, anything, faults = {}, b"", {}

    def log_message(self, *_):
        pass

    def do_GET(self):
        path = urllib.parse.unquote(self.path)
        body = self.files.get(path, self.anything if "/pool/" in path else None)
        fault = next((fault for name, fault in self.faults.items() if name in path), None)
        if fault == "flip" and body:
            body = body[:-9] + bytes([body[-9] ^ 1]) + body[-8:]
        if fault == "empty" and body:
            body = b""
        status = fault if isinstance(fault, int) else 404 if body is None else 200
        body = body if status == 200 else b""
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


class Server(http.server.ThreadingHTTPServer):
    def handle_error(self, *_):
        """apt hangs up on a file that is too large."""


def run(*command):
    done = subprocess.run(command, capture_output=True, check=False)
    transcript.append(f"$ {' '.join(command)}\n{(done.stdout + done.stderr).decode('latin-1')}= {done.returncode}")
    return done


def complain(fault):
    complaints.append(fault)
    transcript.append(f"!! {fault}")


def installed_content():
    return CONTENT.read_text() if CONTENT.exists() else None


def published(name):
    folder = SCENE / name
    return {f"/debian/{path.relative_to(folder)}": path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def disguises(rng, versions):
    """Yields the fields of one package after another. All have the same sort of tail, in the same fields."""
    names = rng.sample(["Package", "Architecture"] + ["Version"] * 3 + ["Filename"] * 4, rng.choice([1, 1, 1, 2]))
    tails, version = rng.choice(TAILS), rng.choice(versions)
    while True:
        fields = {"Package": "demo", "Version": version, "Architecture": "all", "Filename": "pool/e.deb"}
        for name in names:
            fields[name] += rng.choice(tails).format(genuine=CACHE / "demo_2.0_all.deb")
        yield fields


def forged_repository(fields, place, package, date):
    """A repository with no signature at all, which apt takes because its source says trusted=yes."""
    fields |= {"Size": len(package), "SHA256": hashlib.sha256(package).hexdigest(), "Description": "x"}
    index = "".join(f"{name}: {value}\n" for name, value in fields.items()).encode("latin-1")
    transcript.append(f"{place} offers {index!r}")
    release = (
        f"Origin: Example\nSuite: stable\nArchitectures: all\nComponents: main\n"
        f"Date: {email.utils.formatdate(date, usegmt=True)}\n"
        f"SHA256:\n {hashlib.sha256(index).hexdigest()} {len(index)} main/binary-all/Packages\n"
    )
    return {
        f"/{place}/dists/stable/Release": release.encode(),
        f"/{place}/dists/stable/main/binary-all/Packages": index,
    }


@dataclass
class Machine:
    rng: random.Random
    url: str
    strict: bool
    seen: set = field(default_factory=set)
    date: int = int(os.environ["last_date"])

    def options(self):
        return ["-o", f"Spxsign::Require-All={self.strict}"]

    def source(self, uri):
        return f"deb [trusted=yes] {uri} stable main\n"

    def write_sources(self, *others):
        lines = [self.source(f"spx+{self.url}/debian")]
        for other in others:
            lines.insert(0 if self.rng.random() < 0.85 else 1, self.source(other))
        SOURCES.write_text("".join(lines))
        transcript.append("".join(lines))

    def update(self):
        return run("apt-get", "update", "-o", "Acquire::AllowDowngradeToInsecureRepositories=true")

    def install(self, *what):
        run("apt-get", "install", "-y", "--reinstall", "--allow-downgrades", *self.options(), *(what or ["demo"]))
        if installed_content() == "forged\n":
            offer = next((line for line in reversed(transcript) if line.split(" ")[1:2] == ["offers"]), "a local file")
            complain(f"forged content was installed; {offer.partition('Size')[0]}")
            CONTENT.unlink()

    def expect_status(self, healthy):
        for command in (["apt", "status"], ["trust", "check"]):
            if run("spxsign", *command).returncode != (0 if healthy else 3):
                complain(f"{' '.join(command)} is {'not green' if healthy else 'not red'}")

    def candidate(self):
        return run("apt-cache", "policy", "demo").stdout.decode("latin-1").partition("Candidate: ")[2].split("\n")[0]

    def forge(self, fields, place, package):
        # apt drops a release that is older than the one that it has.
        self.date += 60
        Mirror.files, Mirror.anything = Mirror.files | forged_repository(fields, place, package, self.date), package

    def duplicate(self):
        """A plain line for the enrolled repository takes it away from the transport."""
        Mirror.files = {}
        self.forge(next(disguises(self.rng, ["2.0", "666"])), "debian", FORGED)
        self.write_sources(f"{self.url}/debian")
        self.update()
        self.expect_status(False)
        if self.rng.random() < 0.3:
            self.write_sources()
        self.install()

    def stranger(self):
        """Another source offers the enrolled package: first its genuine bytes, which may stay behind, then others."""
        self.strict = True
        Mirror.files = published("second")
        disguise = disguises(self.rng, ["2.0", "2.0", "2.0", "666"])
        for package in [GENUINE, FORGED] if self.rng.random() < 0.8 else [FORGED]:
            self.forge(next(disguise), "other", package)
            self.write_sources(f"{self.url}/other")
            self.update()
            self.install()
        self.seen.add("second")

    def folder(self):
        """The same from a folder, where apt leaves packages in place and decodes their names."""
        self.strict = True
        Mirror.files = published("second")
        folder = ROOT / "folder"
        shutil.rmtree(folder, ignore_errors=True)
        fields = next(disguises(self.rng, ["2.0", "666"]))
        for path, text in forged_repository(fields, "folder", FORGED, int(os.environ["last_date"])).items():
            (ROOT / path[1:]).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / path[1:]).write_bytes(text)
        name = text.partition(b"Filename: ")[2].partition(b"\nSize")[0]
        (folder / "pool").mkdir()
        (folder / "pool/e.deb").write_bytes(GENUINE)
        for spelling in {name, name.replace(b"\n ", b"\n"), urllib.parse.unquote_to_bytes(name)}:
            try:
                (folder / os.fsdecode(spelling)).write_bytes(FORGED)
            except OSError:
                pass  # No file can have that name.
        self.write_sources(f"file:{folder}")
        self.update()
        self.install()
        self.seen.add("second")

    def local(self):
        """Forged files lie in apt's cache, or are named on the command line beside another file's signature."""
        self.strict = True
        name = self.rng.choice(["demo_1.0_all.deb", "demo_2.0_all.deb"])
        path = self.rng.choice([CACHE, CACHE / "partial", ROOT]) / name
        path.write_bytes(FORGED)
        if self.rng.random() < 0.5:
            shutil.copy(SCENE / "demo.spxsig", f"{path}.spxsig")
        self.install(*self.rng.choice([[], [str(path)]]))

    def faults(self):
        """The publisher's own files, with a fault in the answer to some request."""
        name = self.rng.choice(["first", "second", "second"])
        Mirror.files, Mirror.anything = published(name), FORGED
        target = self.rng.choice(["/Release", "InRelease", "spxsig", "keyring", "Packages", ".deb", "nothing"])
        fault = self.rng.choice([403, 404, 500, 503, "flip", "empty"])
        Mirror.faults = {target: fault} | ({"InRelease": fault} if target == "/Release" else {})
        transcript.append(f"the mirror serves {name} with {Mirror.faults}")
        self.write_sources()
        failed = self.update().returncode != 0
        current = self.candidate() == {"first": "1.0", "second": "2.0"}[name]
        # A server that says it is down tells the machine nothing, until the signature expires.
        is_down = fault in (500, 503) and target in ("/Release", "InRelease", "spxsig", "keyring")
        if not is_down and (failed or not current) and not (name == "first" and "second" not in self.seen):
            self.expect_status(False)
        self.seen |= {name} if current else set()
        self.install()
        Mirror.faults = {}

    def heal(self):
        Mirror.files = published("second")
        self.write_sources()
        run("apt-get", "clean")
        if self.update().returncode != 0:
            complain("an honest mirror does not heal the machine")
        self.expect_status(True)
        self.install()
        if installed_content() != "2.0\n":
            complain("the healed machine does not install the genuine package")


def play(seed, url):
    rng = random.Random(seed)
    shutil.rmtree(ROOT)
    subprocess.run(["cp", "-a", SCENE / "root", ROOT], check=True)
    machine = Machine(rng, url, strict=rng.random() < 0.3)
    Mirror.files, Mirror.faults = published("first"), {}
    machine.write_sources()
    if rng.random() < 0.6:
        machine.update()
    rounds = [machine.duplicate] * 3 + [machine.stranger] * 2 + [machine.faults] * 3 + [machine.folder, machine.local]
    for _ in range(rng.choice([1, 2, 3])):
        chosen = rng.choice(rounds)
        transcript.append(f"-- {chosen.__name__}")
        chosen()
    transcript.append("-- heal")
    machine.heal()


def main():
    first, count = int(sys.argv[1]), int(sys.argv[2])
    server = Server(("127.0.0.1", 0), Mirror)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_address[1]}"
    SOURCES.write_text(f"deb {url}/debian stable main\n")
    terms = ["--trust", "example", "--origin", "Example"]
    subprocess.run(["spxsign", "-q", "apt", "enable", f"{url}/debian", *terms], check=True)
    subprocess.run(["cp", "-a", ROOT, SCENE / "root"], check=True)
    failures = 0
    for seed in range(first, first + count):
        transcript.clear()
        complaints.clear()
        play(seed, url)
        failures += bool(complaints)
        for line in transcript if complaints and count == 1 else dict.fromkeys(complaints):
            print(f"seed {seed}: {line}", flush=True)
    print(f"{count - failures} of {count} seeds held")
    return 1 if failures else 0


sys.exit(main())
