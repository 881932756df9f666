#!/bin/bash
# A key in a token that others wrote does every job. $SPXSIGN_KRYOPTIC is the path of kryoptic's module.
# shellcheck source=tests/stories/token/common.sh
source "$(dirname "$0")/common.sh"
[[ -n ${SPXSIGN_KRYOPTIC:-} ]] || skip 'SPXSIGN_KRYOPTIC is not set'
needs /usr/bin/python3

module=$SPXSIGN_KRYOPTIC
export KRYOPTIC_CONF=$PWD/token.conf
printf '[[slots]]\nslot = 1\ndbtype = "sqlite"\ndbargs = "%s/token.sql"\n' "$PWD" >token.conf
kryoptic() { exits 0 /usr/bin/python3 "$project/tests/stories/token/kryoptic.py" "$module" "$@"; }
kryoptic init

does_every_job
kryoptic guards release
equal "$(xargs <"$stdout")" 'private sensitive never-extractable'

start_server "$(uri release)" "${with_pin[@]}"
serves_many_at_once

# We number the parameter sets as the token does: otherwise its signatures would not hold.
for algorithm in SLH-DSA-{SHA2,SHAKE}-{128,192,256}{s,f}; do
  succeeds keygen "$algorithm" --token "$(uri "$algorithm")" -a "$algorithm" "${with_pin[@]}"
  succeeds sign -k "$(uri "$algorithm")" "${with_pin[@]}" file
  succeeds verify -p "$algorithm.pub" file
done

# One of our keys, put into the token, makes the same deterministic signature there.
make_key ours "${quick[@]}"
succeeds key export ours.key --format raw -o ours.raw
kryoptic import ours 3 ours.raw
export SOURCE_DATE_EPOCH=1700000000
succeeds sign -k ours.key --deterministic file -o by-file
succeeds sign -k "$(uri ours)" "${with_pin[@]}" --deterministic file -o by-token
same by-file by-token
