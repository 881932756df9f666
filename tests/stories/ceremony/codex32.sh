#!/bin/bash
# Another implementation of codex32 recovers the seed from every quorum, and spxsign takes that one's shares.
# SPXSIGN_CODEX32_PYTHON names a Python that has the package codex32, version 0.6.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
python=${SPXSIGN_CODEX32_PYTHON:-/usr/bin/python3}
if ! "$python" -c 'import codex32'; then
  [[ -z ${SPXSIGN_CODEX32_PYTHON:-} ]] || fail "$python lacks the package codex32"
  skip 'the Python package codex32 is not installed'
fi

algorithm=SLH-DSA-SHA2-128f
for split in '3 5' '2 31' '9 11'; do
  threshold=${split% *}
  rm -rf out
  succeeds ceremony new root -a $algorithm --threshold "$threshold" --shares "${split#* }" --output out --sheets none --yes
  sed -n 's/^Share: //p' out/root.share-*.txt >shares.txt

  # It writes what key generation draws, by the recipe on the sheet, and a set of its own for the same seed.
  exits 0 "$python" - "$threshold" $algorithm <<'PYTHON'
import hashlib, itertools, os, sys
from codex32 import Codex32String
shares = [Codex32String(line) for line in open("shares.txt").read().split()]
quorums = itertools.combinations(shares, int(sys.argv[1]))
(seed,) = {bytes(Codex32String.interpolate_at(list(quorum), "S").data) for quorum in quorums}
assert len(seed) == 32
recipe = b"spxsign-key-1\0" + sys.argv[2].encode() + b"\0\0"
open("drawn", "wb").write(hashlib.blake2b(recipe, key=seed).digest()[:48])
basis = [Codex32String.from_seed(seed, "ms12peers", pad_val=15), Codex32String.from_seed(os.urandom(32), "ms12peera")]
for index in "7l":
    open(f"theirs-{index}", "w").write(str(Codex32String.interpolate_at(basis, index)))
PYTHON
  rm -f bare.sk bare.pk
  succeeds raw keygen -a $algorithm --from drawn --secret bare.sk --public bare.pk
  equal "$({ printf '%s\0' $algorithm && cat bare.pk; } | sha256sum | cut -c-64)" "$(fingerprint out/root)"
  succeeds ceremony check -p out/root.pub --share theirs-7 --share theirs-l
done
