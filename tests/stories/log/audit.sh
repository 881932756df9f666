#!/bin/bash
# An auditor reads a log, is told what is new, and is alarmed by any change to its past.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"
make_key quick -a SLH-DSA-SHA2-128f
start_witnesses one
new_log log all one
cp log/policy policy
ln -s ../log/public www/log
uri=${mirror%/debian}/log

make_deb libdemo_1_all.deb libdemo 1
SOURCE_DATE_EPOCH=1700000000 succeeds sign -k publisher.key --log log libdemo_1_all.deb
echo text >$'odd\e[2J; name'
succeeds sign -k quick.key --log log odd*name
build 1
sign_with quick --log log

shown() {
  succeeds log show --json "$uri" "${@:2}"
  json_is 'map(.index)' "$1" --slurp
}
shown '[0,1,2]' --policy policy
json_is 'map(.package // .paths // .kind)' '["libdemo","file",["stable"]]' --slurp
shown '[0]' --key publisher.pub
shown '[1,2]' --key "$(fingerprint quick)"
shown '[2]' --key "$(fingerprint quick | cut -c-16)" --kind release
shown '[0]' --package 'lib*'
shown '[]' --package demo
shown '[1,2]' --since 7d
shown '[0]' --before 2024-01-01
shown '[0,1]' --up-to 2
refuses 2 usage log show log --kind package
succeeds log show log
stdout_has '"odd\x1b[2J; name"'
stderr_has 'Without --policy'

# Whoever has the log's key can enter any bytes.
mkdir -p junk/tile/{0,entries}/000.p
printf '\0\3\e[J' >junk/tile/entries/000.p/1
hash=$(printf '\0\e[J' | sha256sum | cut -c-64 | tr a-f A-F | basenc -d --base16 | tee junk/tile/0/000.p/1 | base64)
printf 'junk\n1\n%s\n\n— junk AAAAAAA=\n' "$hash" >junk/checkpoint
succeeds log show junk
stdout_has '0  not a statement that this program can read: 3 bytes that start with "\x1b[J"'
succeeds log show junk --kind deb
stderr_has 'match no filter, and there are 1'
refuses 3 unlogged log show junk --policy policy

# audited SIZE_BEFORE NEW [PLACE]
audited() {
  succeeds log audit --json "${3:-$uri}" --policy policy --max-age 1h
  json_is '[.[-1].previous_size, .[-1].new, length - 1]' "[$1,$2,$2]" --slurp
}
refuses 2 usage log audit log
audited null 3
audited 3 0 log
cp -a log backup
cp one/seen seen.backup
mkdir many
touch many/{1..520}
behave one slow-clock
succeeds sign -k quick.key --batch --log log many/*

# What could not be reported stays new. The four full files come in one run of curl.
exits 4 sh -c "spxsign log audit log --policy policy >/dev/full"
printf '#!/bin/sh\necho >>"%s"\nexec %s "$@"\n' "$PWD/runs" "$(command -v curl)" >"$scratch/bin/curl"
chmod +x "$scratch/bin/curl"
: >"$requests"
audited 3 520
equal "$(wc -l <runs) for $(wc -l <"$requests")" "6 for 9"
fault '*/entries/001' 1 truncate
audited 523 0
no_faults

# Every file is checked, the old ones too.
for file in tile/{0/000,0/002.p/11,1/000.p/2,entries/001,entries/002.p/11}; do
  flip_byte "log/public/$file" -3
  refuses 1 altered log audit "$uri" --policy policy
  flip_byte "log/public/$file" -3
done
fault '*/entries/000' all 404
refuses 4 unreadable log audit "$uri" --policy policy
no_faults
for status in 403 404 500; do
  fault '*/checkpoint' 1 $status
  refuses 4 unreadable log audit "$uri" --policy policy
  if ((status == 500)); then stderr_has 'answers with status 500'; else stderr_has 'does not exist'; fi
done
no_faults
refuses 4 unreadable log audit "https${uri#http}" --policy policy
stderr_has 'no answer (curl'
# Quotes and backslashes in an address do not end it early.
ln -s ../log/public 'www/a"b\c'
audited 523 0 "${uri%/log}"'/a"b\c'
cp log/public/checkpoint checkpoint
sed -i '/witness.example/d' log/public/checkpoint
refuses 3 unlogged log audit "$uri" --policy policy
cp checkpoint log/public/checkpoint
refuses 3 stale log audit "$uri" --policy policy --max-age 20m

# The past is cut off, and then written anew with the help of a witness that has forgotten it.
refuses 3 rollback log audit backup --policy policy
cp seen.backup one/seen
succeeds sign -k quick.key --batch --comment other --log backup many/*[0-9]
refuses 3 conflict log audit backup --policy policy
stderr_has 'its history was changed'
same backup/public/checkpoint "$(dirname "$SPXSIGN_STORE")"/audits/*.conflict
audited 523 0

# A file of one's own is about one log, and a damaged one is not taken for a first audit.
succeeds log audit -q log --policy policy --state state
same state checkpoint
new_log other
refuses 3 conflict log audit other --policy other/policy --state state
refuses 2 usage log audit other --policy other/policy --max-age 1d
succeeds log audit other --policy other/policy
stdout_has 'sound at size 0, with no witness; this is its first audit'
: >state
refuses 4 malformed log audit log --policy policy --state state

# A checkpoint is as old as the freshest quorum on it. Of these three witnesses, the last has not cosigned.
start_witnesses prompt tardy silent
behave tardy slow-clock
behave silent lie
new_log third 2 prompt tardy silent
succeeds sign -k quick.key --log third libdemo_1_all.deb
succeeds log audit third --policy third/policy --max-age 1h
refuses 3 stale log audit third --policy third/policy --max-age 20m
sed 's/^group enough 2/group enough 1/' third/policy >lenient
succeeds log audit third --policy lenient --max-age 20m
sed 's/^quorum enough/quorum none/' third/policy >lenient
succeeds log audit third --policy lenient
stdout_has 'with no witness'
