#!/bin/bash
# Full and closed outputs, failing reads, files that move, and tight limits all end in a named cause.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
echo text >file
succeeds sign -k key.key file
succeeds trust add key.pub
cp file.spxsig saved.sig

# Success is claimed only if all output was written.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-
for command in 'verify file' 'verify --json file' 'sign -k key.key file -o -' 'key public key.key' 'trust list' \
  'inspect key.pub' --help; do
  for output in '>/dev/full' '>&4' '>&-'; do
    exits 4 bash -c "spxsign $command $output"
    stderr_has 'standard output: cannot write'
  done
done
exits 3 bash -c 'spxsign verify --json key.pub >/dev/full'
exits 0 bash -c 'spxsign verify -q file <&- >&- 2>&-'
exits 0 bash -c 'spxsign keygen closed --no-passphrase -q <&- >&- 2>&-'
succeeds sign -k closed.key file -o closed.sig
refuses 4 unwritable sign -k key.key file -o /dev/full

# A quota that ends in the middle of a file.
exits 4 prlimit --fsize=20000 spxsign sign -k key.key file
same file.spxsig saved.sig
cp key.key saved.key
exits 4 prlimit --fsize=1000 spxsign key passwd key.key --new-passphrase-none
same key.key saved.key
equal "$(find . -name '.spxsign*')" ''

# The key's passphrase arrives only after the file has been read, which is the moment to change it.
PASSPHRASE=secret succeeds keygen locked --passphrase-env PASSPHRASE --kdf-memory 1
for change in 'echo more >>file' 'cp file copy && flip_byte copy 0 && mv copy file' 'rm file'; do
  (exec 5>pipe && eval "$change" && echo secret >&5) &
  refuses 4 changed sign -k locked.key file --passphrase-file pipe
  same file.spxsig saved.sig
done

truncate -s 200M growing
(while echo more; do :; done >>growing) &
writer=$!
at_exit "kill $writer 2>/dev/null"
refuses 4 changed sign -k key.key growing
kill "$writer"
absent growing.spxsig

# No variable is needed: no home, no path, no locale.
echo text >file
exits 0 env -i "$SPXSIGN" sign -k key.key file
exits 0 env -i "$SPXSIGN" verify --store "$SPXSIGN_STORE" file

# Ctrl-C while many signatures are being written leaves no temporary file. It strikes at the tenth of them.
! is_sanitized || exit 0 # A sanitizer's own writes would upset the count.
needs strace
strace -o /dev/null true || skip 'processes cannot be traced here'
mkdir many
(cd many && seq 40 | split -l 1)
exits 130 strace -o trace -e trace=write,openat -e inject=write:signal=INT:when=10 \
  env --default-signal=INT spxsign sign -j 1 -k key.key --batch many/*
(($(grep -c 'many/.spxsign.*O_CREAT' trace) >= 5)) || fail 'there were no temporary files yet'
equal "$(find many -name '.spxsign*')" ''
