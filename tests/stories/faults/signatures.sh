#!/bin/bash
# After a fault at any step, each signature file is the old one or the new one.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

make_key old
make_key new
files=(file{1..9})
for file in "${files[@]}"; do echo "$file" >"$file"; done
succeeds sign -k old.key --batch "${files[@]}"

has_both() { spxsign verify -p old.pub file1 && spxsign verify -p new.pub file1; }
under_faults has_both sign -k new.key --append file1

is_replaced() { spxsign verify -p new.pub file2; }
under_faults is_replaced sign -k new.key file2

# So many files are synced together.
all_are_new() { spxsign verify -p new.pub "${files[@]}"; }
each_is_old_or_new() { spxsign verify -p old.pub -p new.pub "${files[@]}"; }
PARTLY=each_is_old_or_new under_faults all_are_new sign -k new.key --batch "${files[@]}"

find . -mindepth 1 -delete
head -c 1088 /dev/zero >random
succeeds raw keygen --from random --secret "$scratch/sk" --public "$scratch/pk"
has_bare_secret() { cmp sk "$scratch/sk"; }
has_bare_pair() { has_bare_secret && cmp pk "$scratch/pk"; }
start_again() { rm sk; }
PARTLY=has_bare_secret MEND=start_again AGAIN=4 under_faults has_bare_pair raw keygen --from random --secret sk --public pk

head -c 41000 /dev/zero >sig
has_bare_signature() { spxsign raw verify --public pk -s sig random; }
under_faults has_bare_signature raw sign --secret sk -o sig random

has_plot() { grep -q '</svg>' plot.svg; }
under_faults has_plot params show SLH-DSA-SHA2-128s --svg plot.svg
