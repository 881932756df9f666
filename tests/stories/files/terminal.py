"""Prompts and the progress bar, on a pseudo-terminal."""

import os
import re
import signal
import time
from pathlib import Path

from keyboard import Session

PASSPHRASE = "correct horse"
ASKED = "Passphrase for key.key: "
ERASE_LINE = "\r\x1b[K"


def a_new_passphrase_is_typed_twice():
    session = Session("spxsign keygen key --kdf-memory 1")
    session.answers("New passphrase for key.key: ", "")
    assert "--no-passphrase" in session.answers("New passphrase for key.key: ", PASSPHRASE)
    session.answers("The same again: ", "correct house")
    assert "differ" in session.answers("New passphrase for key.key: ", PASSPHRASE)
    session.answers("The same again: ", PASSPHRASE)
    assert "correct" not in session.ends()


def one_unlock_serves_all_files():
    for name in "abc":
        Path(name).write_text(name)
    session = Session("spxsign sign -k key.key a b c && spxsign verify -p key.pub a b c")
    session.answers(ASKED, "a slip")
    assert "wrong" in session.answers(ASKED, PASSPHRASE)
    shown = session.ends()
    assert shown.count("good signature") == 3 and PASSPHRASE not in shown and "slip" not in shown


def the_prompt_stays_out_of_pipes():
    session = Session("cat a | spxsign sign -k key.key - --name a >piped && spxsign verify -p key.pub a -s piped")
    session.answers(ASKED, PASSPHRASE)
    session.ends()


def three_wrong_tries_end_it():
    session = Session("spxsign sign -k key.key a -o none")
    for _ in range(3):
        session.answers(ASKED, "wrong")
    assert "wrong passphrase" in session.ends(4)
    session = Session("spxsign sign -k key.key a -o none")
    session.sees(ASKED)
    session.child.sendeof()
    session.ends(4)
    assert not os.path.exists("none")


def the_passphrase_is_changed():
    session = Session("spxsign key passwd key.key && spxsign sign -k key.key a")
    session.answers(ASKED, PASSPHRASE)
    session.answers("New passphrase for key.key: ", "another")
    session.answers("The same again: ", "another")
    session.answers(ASKED, "another")
    session.ends()


def echo_returns_after_a_signal():
    for number in signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGHUP:
        # The shell outlives the signal, and unlike an interactive one does not repair the terminal.
        session = Session("trap : INT QUIT TERM HUP; spxsign sign -k key.key a -o none; echo status $?; read -r")
        session.sees(ASKED)
        assert not session.child.getecho()
        session.child.send("half")
        session.child.sendintr() if number == signal.SIGINT else os.killpg(session.child.pid, number)
        session.sees(f"status {128 + number}")
        assert session.child.getecho(), f"no echo after {number.name}"
        session.child.sendline("")
        assert "half" not in session.ends()
    assert not os.path.exists("none")


def half_a_passphrase_never_reaches_the_shell():
    session = Session('trap : TERM; spxsign sign -k key.key a -o none; echo next; read -r line; echo "got [$line]"')
    session.sees(ASKED)
    session.child.send("half")
    time.sleep(0.1)
    os.killpg(session.child.pid, signal.SIGTERM)
    session.answers("next", "")
    assert "got []" in session.ends()


def a_suspended_prompt_asks_again():
    session = Session("set -m; spxsign sign -k key.key a; echo stopped; read -r; fg")
    session.sees(ASKED)
    session.child.sendcontrol("z")
    session.sees("stopped")
    assert session.child.getecho()
    session.child.sendline("")
    session.sees(ASKED)
    assert not session.child.getecho()
    session.child.sendline("another")
    session.ends()


def a_file_that_changes_during_the_prompt_is_not_signed():
    session = Session("spxsign sign -k key.key a -o none")
    session.sees(ASKED)
    Path("a").write_text("longer now")
    session.child.sendline("another")
    assert "a: changed" in session.ends(4)
    assert not os.path.exists("none")


def the_bar_is_drawn_and_erased():
    # More than a pipe holds, so that the pause begins only once the reading has.
    slowly = "(head -c 2M /dev/zero; sleep 0.3; head -c 1M /dev/zero)"
    command = slowly + " | spxsign sign -k key.key - --name slow -o slow.sig --passphrase-env PASSPHRASE "
    shown = Session(command, PASSPHRASE="another").ends()
    assert re.search(r"Reading \[[#.]+\] \d+%", shown), shown
    assert shown.split(ERASE_LINE)[-1] == "-: signed in slow.sig\r\n", shown
    for option, terminal in ("-q", "xterm"), ("", "dumb"), ("2>&1 | cat", "xterm"):
        assert "Reading" not in Session(command + option, PASSPHRASE="another", TERM=terminal).ends()


a_new_passphrase_is_typed_twice()
one_unlock_serves_all_files()
the_prompt_stays_out_of_pipes()
three_wrong_tries_end_it()
the_passphrase_is_changed()
echo_returns_after_a_signal()
half_a_passphrase_never_reaches_the_shell()
a_suspended_prompt_asks_again()
a_file_that_changes_during_the_prompt_is_not_signed()
the_bar_is_drawn_and_erased()
