#!/bin/bash
# Every form of sign logs what it signs, under one checkpoint a run.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

make_key publisher
refuses 2 usage log init log
refuses 2 usage log init log --origin 'two words'
absent log
(umask 077 && succeeds log init log --origin example.org/log --json)
json_is '[.key, .changed]' "[\"$(log_key)\",true]"
equal "$(stat -c %a log/key log log/public log/public/checkpoint | xargs)" '600 755 755 644'
equal "$(ls log/public) $(log_size)" 'checkpoint 0'
before=$(files_of log)
refuses 4 exists log init log --origin example.org/other
equal "$(files_of log)" "$before"

start_witnesses one
witnessed_by log all one
demand_log log
mkdir files
for number in {1..300}; do echo "$number" >"files/$number"; done
cd files
logged() { succeeds sign -k ../publisher.key --log ../log "$@"; }
accepted() { succeeds verify -p ../example.keyring "$@"; }
checkpoints() { grep -x '[0-9]*' ../one/requests | grep . | uniq | xargs; }

succeeds sign -k ../publisher.key 1
refuses 3 unlogged verify -p ../example.keyring 1
logged 1
logged 2 3 4
accepted 1 2 3 4
logged --batch {1..300}
accepted 1 252 253 300
equal "$(index_in 1.spxsig) $(index_in 300.spxsig)" '4 303'
logged --list SHA256SUMS 1 2
accepted --check SHA256SUMS
logged --armor --name 5 -o - - <<<5
cp "$stdout" 5.spxsig
accepted 5
equal "$(checkpoints)" '0 1 4 304 305 306'

# Each signer's block has its own proof.
make_key ../second
succeeds sign -k ../second.key --append --log ../log 6
accepted 6
equal "$(grep -ac '^Type: tlog-proof$' 6.spxsig)" 2

# A file that cannot be signed gets no entry, and stops no other.
fails 4 sign -k ../publisher.key --log ../log absent 7
equal "$(log_size ../log) $(index_in 7.spxsig)" '308 307'
cd ..

# A witness gets hashes and the log's signature, and none of ours.
equal "$(grep -cvE '^(old [0-9]+|[0-9]*|[A-Za-z0-9+/]{43}=|example.org/log|— example.org/log .{92})$' one/requests)" 0
equal "$(grep -rlF "$(sed -n '$s/^ //p' log/key)" log)" log/key

# What is wrong with the log is found before anything is signed.
echo text >file
refuses 4 unreadable sign -k publisher.key --log log/public file
cp log/policy policy
echo 'quorum none' >>log/policy
refuses 4 malformed sign -k publisher.key --log log file
stderr_has log/policy
new_log other
cp other/policy log/policy
refuses 4 malformed sign -k publisher.key --log log file
stderr_has 'does not name the key'
absent file.spxsig

# Its two files that people handle may come back from Windows.
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' policy; } >log/policy
sed -i 's/$/\r/' log/key
succeeds sign -k publisher.key --log log file

before=$(files_of log)
flip_byte log/public/tile/entries/001.p/53 -5
refuses 1 altered sign -k publisher.key --log log files/8
stderr_has tile/entries/001.p/53
flip_byte log/public/tile/entries/001.p/53 -5
equal "$(files_of log)" "$before"
