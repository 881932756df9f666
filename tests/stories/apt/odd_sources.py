"""Compares our reading of sources with apt's own: odd_sources.py ROOT SEED...

For each seed it writes odd source files below ROOT. If apt takes them, `spxsign apt status` must list
the suites that libapt finds. Enrolling one must find the files that apt names for it and change its
scheme alone, and releasing it must undo that. Nothing is fetched.
"""

import json
import pathlib
import random
import subprocess
import sys

import apt_pkg

SITES = [
    "http://a.example",
    "https://A.Example:8443",
    "http://b.example:80",
    "https://c.example:443",
    "http://d.example:0080",
    "http://e.example:",
    "http://f.example:81x",
    "http://user:p@ss@g.example",
    "http://us%65r:@h.example",
    "http://[::1]",
    "http://[::1]:81",
    "http:i.example",
    "file:",
    "file://",
    "copy:",
    "ftp://j.example",
    "tor+http://k.example",
    "cdrom:[Disc_1/2]",
]
PATHS = ["/debian", "/debian/", "/a//b/./c", "/a_b~c+d=e", "/a%2520b", "/caf\xe9", "/$(ARCH)", "/a@b:c", "/a?b&c"]
SUITES = ["stable", "stable/updates", "1.0+b~c", "a_b", "$(ARCH)", "./", "/", "x/$(ARCH)/", "a%2b/"]
OPTIONS = ["", "", "[arch=amd64] ", "[ arch=amd64,i386  lang=de ] ", "[a=b ]", '[a="#1 ]x"] ', "[a=[b]c d=e] ", "[] "]
PASSED_OVER = ["", "# deb http://z.example/ a b", " \t", "\r", "#", "\0\0"]
STRAY_LINES = ["# a comment", "#URIs: http://z.example/", "a note\nX-Note: 1", "X-Note: a\n b\n .", "X-Empty:"]
ENABLED = ["yes", "no", "No", "false", "0", "00", "0x0", "1", "maybe", "", "without", "no\n# why"]
STARTS = ["", "", "\n", "\n\n", "# ours\n", "# ours\n\n", " indented\n", "\ufeffX-Saved-By: Notepad\n", "\r\n"]
NAMES = ["a", "A-1_b:c.d", ".hidden", "with space", "caf\xe9", "a+b"]


def uri(dice):
    return dice.choice(SITES) + dice.choice(PATHS)


def one_line(dice):
    if dice.random() < 0.3:
        return dice.choice(PASSED_OVER)
    suite = dice.choice(SUITES)
    words = [uri(dice), suite] + ([] if suite.endswith("/") else ["main", "contrib"][: dice.randint(1, 2)])
    words = [dice.choice(["{}", "{}", "{}", '"{}"']).format(word) for word in words]
    gap = dice.choice([" ", " ", "\t", "  \t"])
    start = dice.choice(["", "", " ", "\t"]) + dice.choice(["deb", "deb", "deb-src"])
    return start + gap + dice.choice(OPTIONS) + gap.join(words) + dice.choice(["", "", " # x", "#x", "\r", ' "open'])


def stanza(dice):
    suite = dice.choice(SUITES)
    gap = dice.choice([" ", "\t", "\n ", "\n# http://z.example/\n\t"])
    fields = [
        ("Types", dice.choice(["deb", "deb", "deb deb-src", "deb-src", ""])),
        ("URIs", gap.join(uri(dice) for _ in range(dice.randint(1, 2)))),
        ("Suites", suite if suite.endswith("/") else gap.join([suite, "testing"][: dice.randint(1, 2)])),
    ]
    fields += [] if suite.endswith("/") else [("Components", "main")]
    fields += [("Enabled", dice.choice(ENABLED))] if dice.random() < 0.3 else []
    fields += [("URIs", uri(dice))] if dice.random() < 0.2 else []
    spelled = dice.choice([str, str, str.lower, str.upper])
    lines = [spelled(name) + dice.choice([": ", ": ", ":", " : ", ":\t"]) + value for name, value in fields]
    lines += dice.sample(STRAY_LINES, dice.randint(0, 2))
    lines += ["a note"] if dice.random() < 0.1 else []
    dice.shuffle(lines)
    return "\n".join(lines)


def write_sources(dice, folder):
    for old in folder.iterdir():
        old.unlink()
    # A link that leads nowhere, to itself, to a folder or to a device.
    (folder / "link.list").symlink_to(dice.choice(["gone", "link.list", ".", "/dev/null", "b.list/below"]))
    lines = "\n".join(one_line(dice) for _ in range(dice.randint(1, 4)))
    stanzas = dice.choice(["\n\n", "\n\n\n", "\n\n# off\n\n", "\n \n"]).join(stanza(dice) for _ in range(2))
    for suffix, text in (".list", lines), (".sources", dice.choice(STARTS) + stanzas):
        end = dice.choice(["", "\n", "\n\n", "\n#", "\n \n", "\n\n\r", "\nx" if suffix == ".sources" else ""])
        saved = (text + end).replace("\n", dice.choice(["\n", "\n", "\r\n"]))
        name = dice.choice(NAMES) if dice.random() < 0.2 else "b"
        (folder / (name + suffix)).write_bytes(saved.encode())


def suites_by_apt():
    """For the start of each suite's names in the lists, its URIs and its name. None if apt refuses a file."""
    sources = apt_pkg.SourceList()
    try:
        sources.read_main_list()
    except apt_pkg.Error:
        return None
    suites = {}
    for each in sources.list:
        folder = apt_pkg.quote_string(each.dist, "+~ ")
        folder = "" if folder == "/" else folder if folder.endswith("/") else f"dists/{folder}/"
        suites.setdefault(apt_pkg.uri_to_filename(each.uri + folder), []).append((each.uri, each.dist))
    return suites


def targets():
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(FILENAME) $(URI)"]
    return sorted(set(subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).splitlines()))


def spxsign(*arguments):
    result = subprocess.run(["spxsign", "--json", *arguments], capture_output=True, text=True, check=False)
    assert result.returncode == 0, (arguments, result.stderr)
    return [json.loads(line) for line in result.stdout.splitlines()]


def shown(address):
    """As apt writes a URI, but with no password."""
    scheme, _, rest = address.partition("://")
    site, slash, path = rest.partition("/")
    return f"{scheme}://{site.rpartition('@')[2]}{slash}{path}" if rest else address


def check_listing(suites):
    ours = [(line["uri"], line["suite"]) for line in spxsign("apt", "status") if "uri" in line]
    assert len(ours) == len(suites), (ours, suites)
    for spellings in suites.values():
        assert any((shown(address), suite) in ours for address, suite in spellings), (spellings, ours)


def check_enrolling(dice, suites, root):
    folder = root / "etc/apt/sources.list.d"
    usable = [
        (prefix, spellings[0][0])
        for prefix, spellings in sorted(suites.items())
        if spellings[0][0].startswith(("http", "file:", "copy:"))
    ]
    if not usable:
        return
    prefix, address = dice.choice(usable)
    files = {path: path.read_bytes() for path in folder.iterdir() if not path.is_symlink()}
    before = targets()
    stored = root / "var/lib/apt/lists" / (prefix + "InRelease")
    stored.write_text("never accepted\n")

    spxsign("apt", "enable", address.replace(":80/", "/"), "--trust", "example", "--origin", "Example")
    assert not stored.exists(), f"{stored} was not found"
    after = targets()
    assert sorted({line.replace(" spx+", " ") for line in after}) == before, (before, after)
    for spelling, _ in suites_by_apt()[prefix]:
        assert spelling.startswith("spx+"), f"{spelling} goes around the transport"
    spxsign("apt", "disable", address)
    assert {path: path.read_bytes() for path in files} == files, "a file is not as it was"


def main(root, seeds):
    apt_pkg.init_config()
    apt_pkg.init_system()
    folder = root / "etc/apt/sources.list.d"
    taken = 0
    for seed in seeds:
        dice = random.Random(seed)
        write_sources(dice, folder)
        suites = suites_by_apt()
        if suites is None:
            continue
        taken += 1
        try:
            check_listing(suites)
            check_enrolling(dice, suites, root)
        except AssertionError as difference:
            files = {path.name: path.read_bytes() for path in folder.iterdir() if not path.is_symlink()}
            sys.exit(f"seed {seed}: {difference}\n{files}")
    print(f"apt took {taken} of {len(seeds)} sets of sources")
    assert taken > 0, "nothing was compared"


main(pathlib.Path(sys.argv[1]), [int(seed) for seed in sys.argv[2:]])
