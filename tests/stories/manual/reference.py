"""--help, the completions and the manual list the same commands and options, and the manual every reason word.

reference.py PROJECT
"""

import re
import subprocess
import sys
from pathlib import Path

PROJECT = Path(sys.argv[1])
PAGES = {path.name: path.read_text() for path in PROJECT.glob("man/*.[158]")}
MAIN_PAGE = "spxsign.1"
# The parts of the main page that describe options of several commands. One counts for a command that has them all.
SHARED = ("OPTIONS", "Naming the signing key", "Choosing whom to trust", "Protecting a key file", "Scope")
problems = []


def output(*arguments):
    return subprocess.run(["spxsign", *arguments], check=True, capture_output=True, text=True).stdout


def compare(what, found, wanted):
    if found != wanted:
        problems.append(f"{what} lacks {sorted(wanted - found)} and has too many: {sorted(found - wanted)}")


def completed(*words):
    return {line.split("\t")[0] for line in output("complete", "--", *words).splitlines()}


def completed_commands(*words):
    following = completed(*words, "") if "\nCommands:" in output(*words, "--help") else ()
    return {name for word in following for name in completed_commands(*words, word)} or {" ".join(words)}


def help_options(*words):
    """The spellings of each option."""
    rows = re.findall(r"^  (?:(-\w),|   ) (--[\w-]+)", output(*words, "--help"), re.MULTILINE)
    return [set(row) - {""} for row in rows]


def flags(text, macro=r"\w+"):
    lines = re.findall(rf"^\.(?={macro}\b)(.*)", text, re.MULTILINE)
    return {"-" + name for line in lines for name in re.findall(r"\bFl (-?\w[\w-]*)", line)}


def sections(page):
    parts = re.split(r"^\.S[hs] (.*)\n", PAGES[page], flags=re.MULTILINE)
    return {
        re.split(r" (?:Ar|Op|Fl)\b", title)[0].removeprefix("Cm "): text
        for title, text in zip(parts[1::2], parts[2::2])
    }


def page_of(command):
    return next((page for page in PAGES if page.startswith(f"spxsign-{command.split()[0]}.")), MAIN_PAGE)


def check_options(command, commands):
    options, page = help_options(*command.split()), page_of(command)
    names, parts = set().union(*options), sections(page)
    compare(f"the completion of {command}", completed(*command.split(), "-"), names)
    if command not in parts:
        problems.append(f"{page} has no section for {command}")
        return names
    shared = [flags(sections(MAIN_PAGE)[title], "It") for title in SHARED]
    shared += [flags(text, "It") for title, text in parts.items() if title not in commands]
    synopsis = "".join(entry for entry in parts["SYNOPSIS"].split(".Nm") if f"Cm {command}\n" in entry)
    described = flags(parts[command] + synopsis).union(*(group for group in shared if group <= names))
    # One spelling is enough there, if the other is on the page or among the shared options.
    anywhere = flags(PAGES[page]).union(*shared)
    covered = set().union(*(option & anywhere for option in options if option & described))
    compare(f"{page}, for {command},", covered | flags(parts[command], "It") | flags(synopsis), names)
    return names


def listed_commands(*words):
    """Those that --help lists, following each row that ends in dots to the help of that group."""
    rows = re.findall(r"^  (\w+)( \.\.\.)?  +\w", output(*words, "--help"), re.MULTILINE)
    commands = {" ".join([*words, word]) for word, dots in rows if not dots}
    return commands.union(*(listed_commands(*words, word) for word, dots in rows if dots))


def check_commands():
    commands = listed_commands()
    compare("the completion of commands", completed_commands(), commands)
    compare("OPTIONS", flags(sections(MAIN_PAGE)["OPTIONS"], "It"), set().union(*help_options()))
    every_option = set().union(*(check_options(command, commands) for command in sorted(commands)))
    for page, text in PAGES.items():
        if unknown := flags(text, "It") - every_option:
            problems.append(f"{page} describes {sorted(unknown)}, which no command has")


def check_reasons():
    source = PROJECT / "src/core/base"
    words = dict(re.findall(r'case Reason::(\w+): return "(\w+)"', (source / "error.cpp").read_text()))
    enumeration = re.search(r"enum class Reason \{(.*?)\};", (source / "error.hpp").read_text(), re.DOTALL)[1]
    in_code = re.split(r"// Status \d", enumeration)
    in_manual = re.split(r"^\.It \d\n", sections(MAIN_PAGE)["EXIT STATUS"], flags=re.MULTILINE)[1:]
    for status, (code, manual) in enumerate(zip(in_code, in_manual, strict=True)):
        wanted = {words.get(name, name) for name in re.findall(r"^  (\w+),", code, re.MULTILINE)}
        compare(f"exit status {status}", set(re.findall(r"^\.It Cm (\w+)", manual, re.MULTILINE)), wanted)


def check_page_names():
    installed = set(re.findall(r"'(.+)'", (PROJECT / "man/meson.build").read_text()))
    compare("man/meson.build", installed, set(PAGES))
    references = re.findall(r"^\.Xr (\S*spx\S*) (\d)", "".join(PAGES.values()), re.MULTILINE)
    compare("the pages' references", {f"{name}.{section}" for name, section in references}, set(PAGES))


check_commands()
check_reasons()
check_page_names()
sys.exit("\n".join(problems) or 0)
