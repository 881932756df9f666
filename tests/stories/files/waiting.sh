#!/bin/bash
# Nothing waits in silence: a FIFO in place of a file that spxsign looks for is refused, and a held lock is named.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs flock

quick=(-a SLH-DSA-SHA2-128f)
make_key key "${quick[@]}"
make_key root "${quick[@]}"
make_key limited -a SPHINCS+-SHA2-128f-q10
echo text >file

# with_fifo PATH ARGUMENT...: the command names the FIFO and leaves it. A hang would end in timeout's status.
with_fifo() {
  [[ ! -e $1 ]] || mv "$1" put-aside
  mkfifo "$1"
  exits 4 timeout 60 spxsign "${@:2}"
  stderr_has "$1"
  [[ -p $1 ]] || fail "$1 was replaced"
  rm "$1"
  [[ ! -e put-aside ]] || mv put-aside "$1"
}

with_fifo file.spxsig verify -p key.pub file
stderr_has 'is a pipe or a device'
with_fifo file.spxsig verify -p key.pub --check file
with_fifo file.spxsig sign -k key.key file
with_fifo file.spxsig sign -k key.key file --append
seq 12 | split -l 1 - part-
with_fifo part-aa.spxsig sign -k key.key --batch part-??
succeeds verify -p key.pub part-ab
with_fifo limited.key.uses sign -k limited.key file
with_fifo new.pub keygen new --no-passphrase "${quick[@]}"
with_fifo ring.draft keyring init ring --name example --root root.pub
succeeds keyring init ring --name example --root root.pub
with_fifo ring.draft keyring add ring key.pub
mkdir out store
for name in root.pub root.unfinished root.share-1.txt; do
  with_fifo "out/$name" ceremony reshare -k root.key --threshold 2 --shares 2 --output out --yes
done
with_fifo store/trust.db verify --store store/trust.db part-ab
succeeds request create file -p key.pub -o request
succeeds request sign request -k key.key -o response --yes
with_fifo file.spxsig request apply response

# A cache that is a FIFO is only a missing cache.
rm limited.key.tree
mkfifo limited.key.tree
exits 0 timeout 60 spxsign sign -k limited.key file

# A FIFO that the user names is still written and read.
mkfifo named
spxsign sign -q -k key.key file -o named &
exits 0 timeout 60 spxsign verify -p key.pub file -s named
wait $!

# The message comes while the lock is held, and the command goes on once it is free.
exec 8<.
flock 8
mkfifo messages
spxsign keyring add ring key.pub >"$stdout" 2>messages 8<&- &
exec 9<messages
read -r -t 60 -u 9 message
[[ $message == 'Waiting for another program to release its lock on .'* ]] || fail "it said: $message"
flock --unlock 8
wait $!
stdout_has ring.draft
