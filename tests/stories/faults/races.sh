#!/bin/bash
# Fifty writers race fifty readers, and no change is lost. Neither is a block, a key or a counted use.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

quick=(-a SLH-DSA-SHA2-128f --no-passphrase)
jobs=()
# start ARGUMENT...: in the background.
start() {
  spxsign "$@" >>"$stdout" 2>>"$stderr" &
  jobs+=($!)
}
# successes: waits for them all, and sets $successes.
count_successes() {
  local job
  successes=0
  for job in "${jobs[@]}"; do wait "$job" && ((++successes)); done
  jobs=()
}

# The first writers also race to make the store and its folder.
for number in {1..50}; do
  printf '%032d' "$number" >bare
  succeeds key import bare -a SLH-DSA-SHA2-128f -o "public$number"
done
make_key key
echo text >file
succeeds sign -k key.key file
for number in {1..50}; do
  start trust add "public$number.pub"
  start verify -p key.pub file
done
count_successes
equal "$successes" 100
succeeds trust add key.pub
for number in {1..25}; do
  start trust revoke "public$number"
  start verify file
  start trust remove "public$((number + 25))"
  start trust list
done
count_successes
equal "$successes" 100
succeeds trust list --json
json_is 'group_by(.state) | map([.[0].state, length])' '[["revoked",25],["trusted",1]]' --slurp
succeeds trust log
equal "$(wc -l <"$stdout")" 101

for number in {1..6}; do start keygen "signer$number" "${quick[@]}"; done
count_successes
for number in {1..6}; do start sign -k "signer$number.key" file --append; done
count_successes
equal "$successes" 6
for name in key signer{1..6}; do succeeds verify -p "$name.pub" file; done

for _ in {1..6}; do start keygen contested "${quick[@]}"; done
count_successes
equal "$successes" 1
succeeds key public contested.key
same "$stdout" contested.pub

make_key limited -a SPHINCS+-SHA2-128f-q10
succeeds key uses limited.key --set 1018
for number in {1..10}; do start sign -k limited.key file -o "limited$number.sig"; done
count_successes
equal "$successes $(find . -name 'limited*.sig' | wc -l)" '6 6'
