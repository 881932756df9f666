"""What holders do at a terminal: copy shares by hand, mistype them, and give up."""

import glob
import os
import re
import signal
import subprocess

from keyboard import ERASE, Session, groups_of

NEW = "exec spxsign ceremony new root --threshold 2 --shares 3 --output out --by-hand -a SLH-DSA-SHA2-128f"


def open_ceremony():
    session = Session(NEW)
    session.answers("Is that right? [y/N] ", "y")
    if session.child.expect_exact(["Go on all the same? [y/N] ", "Who keeps share 1"]) == 0:
        session.child.sendline("y")
    session.answers("[holder 1] ", "first holder")
    session.answers("[holder 2] ", "")
    session.answers("[holder 3] ", " third holder ")
    return session


def copy_share(session):
    shown = session.answers("and then press Enter. ", "")
    assert ERASE in session.sees("Type it back"), "the share is still on the screen"
    return "".join(re.findall(r"\d+\) (\w+)", shown))


def mistyped(share, position):
    return share[:position] + ("Q" if share[position] != "Q" else "P") + share[position + 1 :]


def assert_hidden(shares, text):
    for share in shares:
        assert share[12:24] not in re.sub(r"[\s-]|\d+\)", "", text).upper(), "a share can be seen"


def declining_and_interrupting_leave_nothing():
    session = Session(NEW)
    session.answers("Is that right? [y/N] ", "n")
    assert "stopped at your request" in session.ends(4)

    session = open_ceremony()
    session.answers("no one else can see the screen. ", "")
    share = copy_share(session)
    session.sees("Share: ")
    session.child.sendintr()
    assert_hidden([share], session.ends(-signal.SIGINT))
    assert os.listdir("out") == []


def a_killed_ceremony_is_undone_by_the_next():
    session = open_ceremony()
    session.sees("no one else can see the screen. ")
    session.child.kill(signal.SIGKILL)
    session.ends(-signal.SIGKILL)
    assert "root.share-1.pdf" in os.listdir("out") and "root.pub" not in os.listdir("out")


def shares_are_copied_by_hand():
    session = open_ceremony()
    shares = []
    for holder in ["first holder", "holder 2", "third holder"]:
        session.sees(f"is for {holder}.")
        session.answers("no one else can see the screen. ", "")
        share = copy_share(session)
        if not shares:
            session.answers("Share: ", mistyped(share, 29))
            session.sees("1 wrong character, in group 8")
            session.answers("Group 8: ", "")
        else:
            session.answers("Share: ", shares[0])
            session.sees("not the one that was shown")
            session.answers("Share: ", "")
            assert copy_share(session) == share
        session.answers("Share: ", " ".join(groups_of(share)).lower())
        shares.append(share)
    left = session.ends()
    assert "did not finish" in left and "share 3 was copied by hand" in left
    assert_hidden(shares, left)

    sheets = [f"root.share-{number}.pdf" for number in (1, 2, 3)]
    assert sorted(os.listdir("out")) == ["root.pub", "root.revocation", *sheets, "root.transcript.txt"]
    for path in glob.glob("out/*"):
        with open(path) as file:
            text = file.read()
        assert_hidden(shares, text)
        assert "(MS12)" not in text, "the sheet is not blank"
    return shares


def typed_shares_sign(shares):
    with open("notes", "w") as file:
        file.write("to be signed\n")
    session = Session("exec spxsign sign -p out/root.pub notes")
    groups = groups_of(shares[2])
    for row in range(0, len(groups), 5):
        session.answers("  ...: " if row else "Share: ", "-".join(groups[row : row + 5]).replace("0", "O"))
    screen = session.answers("Share: ", shares[2]).rpartition(ERASE)[2]
    assert "Taken: 1 of 2, share 3" in screen and "Holder 2 of 2" in screen
    assert re.search(r"Key( [0-9a-f]{8}){8}\s", screen)
    session.sees("share 3 is repeated")
    session.answers("Share: ", mistyped(mistyped(shares[0], 10), 60))
    session.sees("2 wrong characters, in groups 3 and 16")
    session.answers("Group 3: ", groups_of(shares[0])[2])
    session.answers("Group 16: ", groups_of(shares[0])[14])
    session.sees("in group 16")
    session.answers("Group 16: ", groups_of(shares[0])[15])
    assert_hidden(shares, session.ends())
    subprocess.run(["spxsign", "verify", "-q", "-p", "out/root.pub", "notes"], check=True)


def files_and_typing_add_up(shares):
    with open("one", "w") as file:
        file.write(shares[1])
    recover = "exec spxsign ceremony recover -p out/root.pub --share one -o root.key --no-passphrase"
    session = Session(recover)
    session.answers("Share: ", "")
    assert "too few shares: 1 of the 2" in session.ends(4)

    # A terminal that cannot erase does not echo.
    session = Session(recover, TERM="dumb")
    session.answers("Share: ", shares[0])
    assert_hidden(shares, session.ends())
    assert "\x1b" not in session.log.getvalue() and os.path.exists("root.key")


def the_new_passphrase_comes_last(shares):
    session = Session("exec spxsign ceremony recover -p out/root.pub --share one -o last.key --kdf-memory 1")
    assert "passphrase" not in session.answers("Share: ", shares[0])
    session.answers("New passphrase for last.key: ", "secret")
    session.answers("The same again: ", "secret")
    session.ends()
    assert os.path.exists("last.key")


declining_and_interrupting_leave_nothing()
a_killed_ceremony_is_undone_by_the_next()
copied = shares_are_copied_by_hand()
typed_shares_sign(copied)
files_and_typing_add_up(copied)
the_new_passphrase_comes_last(copied)
