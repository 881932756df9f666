#!/bin/bash
# bench times the named algorithms on each back end, or on the one that is forced.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

unset SPXSIGN_BACKEND
small=SPHINCS+-SHA2-n16-h4-d2-a4-k4-w4

succeeds bench --milliseconds 1 -a sphincs-256
stdout_has 'on 1 thread'
stdout_has 'SPHINCS-256  portable'
stdout_has 41000

SPXSIGN_BACKEND=portable succeeds bench --json -j 2 --milliseconds 5 -a $small -a SLH-DSA-SHA2-128f
json_is 'map([.algorithm, .backend, .threads])' "[[\"$small\",\"portable\",2],[\"SLH-DSA-SHA2-128f\",\"portable\",2]]" --slurp
json_is 'map(.keygen_us, .sign_us, .verify_us | 0 < .least and .least <= .median) | all' true --slurp

refuses 2 usage bench -a RSA
refuses 2 usage bench -a SPHINCS+-SHA2-n16-h5-d2-a4-k4-w4
stderr_has 'h must be a positive multiple of d'
