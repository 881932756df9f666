#!/usr/bin/env bash
# A limited key counts its signatures, under races and kills, and never believes its cached tree.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

uses() { spxsign --json key uses few.key | jq .uses; }

make_key few -a SPHINCS+-SHA2-128f-q10
present few.key.tree
for i in {1..20}; do echo "$i" >"file$i"; done
succeeds sign -k few.key file1 file2
succeeds sign -k few.key --batch file{1..20}
equal "$(uses)" 3

# Twenty signers at once, one of them through a link, lose no count.
ln -s few.key link.key
for i in {1..19}; do spxsign -q sign -k few.key "file$i" & done
spxsign -q sign -k link.key file20
wait
equal "$(uses)" 23
succeeds verify -p few.pub file{1..20}

# However a run is killed, no more signatures exist than were counted.
for delay in 0.005 0.02 0.05 0.1; do
  rm -f -- *.spxsig
  before=$(uses)
  timeout -s KILL "$delay" spxsign -q sign -k few.key file{1..20} || true
  (($(uses) - before >= $(find . -name '*.spxsig' | wc -l))) || fail 'a signature was not counted'
done

# A damaged, missing or foreign tree is built again, and gives the same signature.
export SOURCE_DATE_EPOCH=1800000000
succeeds sign -k few.key --deterministic -o good.spxsig file1
stderr_lacks 'built again'
cp few.key.tree good.tree
make_key other -a SPHINCS+-SHA2-128f-q10
for damage in 'flip_byte few.key.tree 120' 'rm few.key.tree' 'cp other.key.tree few.key.tree'; do
  eval "$damage"
  succeeds sign -k few.key --deterministic file1
  stderr_has 'is built again'
  same file1.spxsig good.spxsig
  same few.key.tree good.tree
done

# It warns from nine tenths, starts no run that it cannot finish, and stops at the limit.
succeeds key uses few.key --set 920
succeeds sign -k few.key file1
stderr_lacks 'replace it soon'
succeeds sign -k few.key file1
stderr_has '922 of its 1024 signatures'
succeeds key uses few.key --set 1023
refuses 3 exhausted sign -k few.key file1 file2
succeeds sign -k few.key file1
refuses 3 exhausted sign -k few.key file1

# Without its own counter it does not sign, and lowering one is never done in passing.
refuses 2 usage key uses few.key --set 0
cp other.key.uses few.key.uses
refuses 3 exhausted sign -k few.key file1
rm few.key.uses
refuses 3 exhausted sign -k few.key file1
stderr_has 'spxsign key uses'
succeeds key uses few.key --set 500
KEY=$(<few.key) refuses 3 exhausted sign -k env:KEY file1
KEY=$(<few.key) succeeds sign -k env:KEY --counter few.key.uses file1
equal "$(uses)" 501
