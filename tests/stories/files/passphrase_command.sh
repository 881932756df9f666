#!/bin/bash
# A command may print the passphrase. Its failure is reported as such, and it gets nothing that is ours.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

echo 'correct horse' >passphrase
echo text >file
succeeds keygen key -a SLH-DSA-SHA2-128f --passphrase-command 'cat passphrase' --kdf-memory 1 --kdf-passes 1
succeeds sign -k key.key file --passphrase-file passphrase
# Only the first line counts, as a password manager prints it, with any line end or none.
for output in 'correct horse' 'correct horse\r\n' 'correct horse\nuser: me\n'; do
  succeeds sign -k key.key file --passphrase-command "printf '$output'"
done
rm file.spxsig

# command_fails REASON COMMAND MESSAGE: neither signs nor makes a key, and does not repeat the command.
command_fails() {
  refuses 4 "$1" sign -k key.key file --passphrase-command "$2 # horse"
  stderr_has "--passphrase-command: the command $3"
  stderr_lacks horse
  stdout_lacks horse
  refuses 4 "$1" keygen other --passphrase-command "$2"
  absent file.spxsig
  absent other.key
}
command_fails passphrase 'cat passphrase; echo no TPM >&2; exit 3' 'ended with status 3'
stderr_has 'no TPM'
command_fails passphrase 'exit 255' 'ended with status 255'
command_fails passphrase 'cat passphrase; kill -KILL $$' 'was ended by signal 9'
command_fails passphrase no-such-program 'was not found'
command_fails passphrase true 'printed no passphrase'
command_fails passphrase 'echo; cat passphrase' 'printed no passphrase'
command_fails limit yes 'printed more than 4 KiB'
refuses 4 passphrase sign -k key.key file --passphrase-command 'echo wrong'
stderr_lacks 'the command'
refuses 2 usage sign -k key.key file --passphrase-command true --passphrase-file passphrase

# It reads nothing of our input, by any descriptor, and writes nothing into our output.
# shellcheck disable=SC2094 # The file is only read.
succeeds sign -k key.key - --name file -o - --passphrase-command 'cat >eaten; cat <&3 >>eaten; cat passphrase' <file 3<file
cp "$stdout" file.spxsig
succeeds verify -p key.pub file
same eaten /dev/null

# It sees the environment, but no variable that holds a key or a passphrase.
KEY=$(cat key.key) PLAIN=visible succeeds sign -k env:KEY file --passphrase-command 'env >seen; cat passphrase'
OLD='correct horse' succeeds key passwd key.key --passphrase-env OLD --new-passphrase-command 'env >>seen; echo battery'
NEW='correct horse' succeeds key passwd key.key --passphrase-command 'env >>seen; echo battery' --new-passphrase-env NEW
equal "$(grep -E '^(KEY|OLD|NEW|PLAIN)=' seen)" PLAIN=visible

cp key.key before.key
refuses 4 passphrase key passwd key.key --passphrase-file passphrase --new-passphrase-command 'echo half; false'
stderr_has '--new-passphrase-command: the command ended with status 1'
refuses 2 usage key passwd key.key --passphrase-file passphrase --new-passphrase-command true --new-passphrase-none
same key.key before.key

# A key without a passphrase does not run it.
make_key open -a SLH-DSA-SHA2-128f
succeeds sign -k open.key file --passphrase-command 'touch ran'
absent ran
