#!/bin/bash
# Witnesses that are down, slow or false: a signature is written only with a quorum of true cosignatures.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

make_key publisher
start_witnesses one two three
new_log log 2 one two three
demand_log log
echo text >file
logged() {
  succeeds sign -k publisher.key --log log file
  succeeds verify -p example.keyring file -q 2>>"$stderr"
}
cosigners() { proof_in file.spxsig | sed -n 's/^— \([^ ]*\) .*/\1/p' | xargs; }

# Each of these answers only when the other has been asked, so they are asked at once. ~/.curlrc has no say.
ln -s ../two one/other
ln -s ../one two/other
behave one meet
behave two meet
echo 'output = "/dev/null"' >~/.curlrc
logged
behave one chatty
behave two
logged
equal "$(cosigners)" 'example.org/log witness.example/one witness.example/two witness.example/three'

# This shortens the time limit that curl is given for the witness that stalls, and gives it none of its own.
mkdir quick
cat >quick/curl <<END
#!/bin/bash
request=\$(cat)
[[ \$request != *:$(<three/port)/* || \$(<three/mode) != stall ]] || set -- "\${@/#10/0.2}"
exec $(command -v curl) "\$@" <<<"\$request"
END
chmod +x quick/curl

while read -r -u 9 mode complaint; do
  behave three "$mode"
  PATH=$PWD/quick:$PATH succeeds sign -k publisher.key --log log file
  stderr_has "warning: log: the quorum was reached without witness three: $complaint"
  stderr_lacks $'\e'
  equal "$(cosigners)" 'example.org/log witness.example/one witness.example/two'
done 9<<'END'
fail it answers with status 500
lie its cosignature does not hold
babble its answer is not a list of signatures
flood exceeds the limit of 64 KiB
waver it keeps changing its mind
stall no answer (curl 28
END

# It has fallen behind, says so, and gets the proof from where it is.
behave three
logged
equal "$(cut -d' ' -f1 three/seen) $(cosigners | wc -w)" "$(log_size) 4"

# Without a quorum nothing changes.
cp file.spxsig earlier
before=$(files_of log)
behave two fail
echo example.org/another+00000000+AA== >three/log
refuses 4 unwritable sign -k publisher.key --log log file
stderr_has 'witness two: it answers with status 500'
stderr_has 'witness three: it does not know this log'
stderr_lacks 'witness one'
same file.spxsig earlier
equal "$(files_of log)" "$before"

# If the quorum is lost halfway, the entry stays, but neither the checkpoint nor the signature is published.
size=$(log_size)
behave two no-growth
refuses 4 unwritable sign -k publisher.key --log log --comment lost file
same file.spxsig earlier
equal "$(log_size) $(cut -d' ' -f1 one/seen)" "$size $((size + 1))"
behave two
logged
equal "$(index_in file.spxsig)" $((size + 1))

sed -i '/^witness two/s/ http.*//' log/policy
exits 4 env PATH="$scratch/bin" spxsign sign -k publisher.key --log log file
stderr_has 'witness one: cannot run curl; witness two: the policy has no URL for it'
