#!/bin/bash
# A passphrase comes from a file, a descriptor or a variable, once for a whole run, and can be changed.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

export PASSPHRASE='correct horse ✓ '
echo "$PASSPHRASE" >passphrase
echo wrong >wrong
succeeds keygen key --passphrase-env PASSPHRASE --kdf-memory 2 --kdf-passes 1
equal "$(grep -E '^(Protection|Memory|Passes):' key.key | xargs)" \
  'Protection: argon2id-xchacha20poly1305 Memory: 2 Passes: 1'
for name in a b c; do echo "$name" >"$name"; done

succeeds sign -k key.key a --passphrase-file passphrase
succeeds sign -k key.key a --passphrase-env PASSPHRASE
succeeds sign -k key.key a --passphrase-file - <passphrase
# A pipe can be read only once, and its writer need not close it.
mkfifo pipe
exec 3<>pipe
cat passphrase >&3
succeeds sign -k key.key a b c --passphrase-fd 3
succeeds verify -p key.pub a b c

rm a.spxsig
refuses 4 passphrase sign -k key.key a --passphrase-file wrong
refuses 4 passphrase sign -k key.key a --no-passphrase
refuses 4 passphrase sign -k key.key a --passphrase-file /dev/null
refuses 4 unreadable sign -k key.key a --passphrase-file missing
refuses 4 unreadable sign -k key.key a --passphrase-fd 9
refuses 4 unreadable sign -k key.key a --passphrase-env "$PASSPHRASE"
stderr_lacks horse
refuses 2 usage sign -k key.key a --passphrase-file passphrase --passphrase-env PASSPHRASE
refuses 2 usage sign -k key.key a <passphrase
stderr_has --passphrase-file
absent a.spxsig

# An empty secret in a pipeline must not make a key without a passphrase.
EMPTY='' refuses 4 unreadable keygen open --passphrase-env EMPTY
refuses 4 passphrase keygen open --passphrase-file /dev/null
absent open.key

cp key.key before.key
refuses 4 passphrase key passwd key.key --passphrase-file wrong --new-passphrase-none
refuses 2 usage key passwd key.key --passphrase-file passphrase
stderr_has --new-passphrase-file
same key.key before.key

# Old and new may share a descriptor. The cost stays, and a link stays a link.
ln -s key.key link.key
succeeds key passwd link.key --passphrase-fd 0 --new-passphrase-fd 0 <<<"$PASSPHRASE"$'\nnew one'
[[ -L link.key ]] || fail 'the link was replaced'
equal "$(stat -c %a key.key) $(grep ^Memory: key.key)" '600 Memory: 2'
refuses 4 passphrase sign -k key.key a --passphrase-file passphrase
succeeds sign -k key.key a --passphrase-fd 0 <<<'new one'

succeeds key passwd key.key --passphrase-fd 0 --new-passphrase-none <<<'new one'
succeeds sign -k key.key a
succeeds verify -p key.pub a
succeeds key passwd key.key --new-passphrase-env PASSPHRASE
grep -qx 'Memory: 256' key.key
