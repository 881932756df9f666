#!/bin/bash
# Callers that send garbage, too much or nothing are refused, and hold up nobody else.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/serve/common.sh
source "$project/tests/stories/serve/common.sh"
needs faketime /usr/bin/python3
callers() { exits "$1" /usr/bin/python3 "$project/tests/stories/serve/callers.py" "${@:2}"; }

make_key signer -a SPHINCS+-SHA2-128f-q10
for i in {1..50}; do echo "$i" >"file$i"; done
start_signer main -k signer.key --journal journal

# These are told why without hanging up first, and without sending what they announced.
callers 0 main.sock garbage endless oversized newer nonsense
equal "$(paste -sd, "$stdout")" 'garbage malformed,endless malformed,oversized limit,newer unsupported,nonsense malformed'
eventually grep -q '^refused uid=.*GET / HTTP' main.log

# Fifty at once are all served while forty others dawdle. Those have not been timed out by the end.
read -ra idlers <<<"$(printf 'silent stalled %.0s' {1..20})"
callers 0 main.sock "${idlers[@]}" -- sh -c 'ls file* | xargs -P 50 -n 1 spxsign -q sign -k unix:main.sock'
is_sanitized || equal "$(sort -u "$stdout" | paste -sd,)" 'silent none,stalled unreadable'
succeeds verify -p signer.pub file{1..50}
equal "$(cut -f4 journal | sort -V | paste -sd' ')" "$(echo file{1..50})"
succeeds key uses --json signer.key
json_is .uses 50

# Idle callers give way to one with work to do. One user cannot take all the connections.
read -ra idlers <<<"$(printf 'silent %.0s' {1..128})"
callers 0 main.sock "${idlers[@]}" -- sh -c 'sleep 1.5 && spxsign -q sign -k unix:main.sock file1'
read -ra idlers <<<"$(printf 'stalled %.0s' {1..128})"
callers 4 main.sock "${idlers[@]}" -- spxsign sign -k unix:main.sock file1
stderr_has 'too many callers at once'
if setpriv --reuid=65534 true 2>/dev/null; then
  cp "$SPXSIGN" copy
  chmod 666 main.sock
  callers 0 main.sock "${idlers[@]}" -- setpriv --reuid=65534 ./copy sign -k unix:main.sock -o - --armor file1
  equal "$(tail -1 journal | cut -f2 | cut -d' ' -f1)" uid=65534
fi
succeeds sign -k unix:main.sock file1

# Callers whose files are so large that they must take turns are all served.
start_signer scoped -k signer.key --kinds file
head -c 20M /dev/zero | tr '\0' x | tee large1 large2 >large3
exits 0 sh -c 'ls large? | xargs -P 3 -n 1 spxsign -q sign -k unix:scoped.sock'
present large{1..3}.spxsig
stop_signer

# An idle caller does not keep the signer from stopping.
start_signer last -k signer.key
callers 0 last.sock silent -- sh -c "kill $signer; while test -e last.sock; do sleep 0.02; done"
wait "$signer"
equal "$(<"$stdout")" 'silent none'

# With a fast clock, the dawdlers are sent away; and a caller that took long to get ready connects again.
if ! is_sanitized; then
  faketime -f '+0 x50' sh -c 'echo $$ >pid; exec spxsign serve -k signer.key --socket fast.sock' &>fast.log &
  eventually grep -q fast.sock fast.log
  at_exit "kill $(<pid) && wait $!"
  callers 0 fast.sock silent stalled
  equal "$(paste -sd, "$stdout")" 'silent limit,stalled limit'
  sent_away() { (($(grep -c 'too slow' fast.log) >= $1)); }
  succeeds sign -k unix:fast.sock --name file1 -o file1.spxsig - < <(eventually sent_away 3 && cat file1)
  succeeds verify -p signer.pub file1
fi
