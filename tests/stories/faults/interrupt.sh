#!/bin/bash
# Ctrl-C at any write of a ceremony leaves no share behind.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

new=(ceremony new root -a SLH-DSA-SHA2-128f --threshold 2 --shares 2 --output out --yes)
exits 0 strace -o "$trace" -e trace=linkat spxsign -j 1 "${new[@]}"
links=$(grep -c ^linkat "$trace")
((links >= 7)) || fail "only $links files were linked"
rm -r out

for number in $(seq "$links"); do
  status=0
  # A test runner may start us with SIGINT ignored, which the program would rightly honour.
  env --default-signal=INT strace -o "$trace" -e trace=linkat -e "inject=linkat:signal=INT:when=$number" \
    spxsign -j 1 "${new[@]}" >"$stdout" 2>"$stderr" || status=$?
  equal "$status" 130
  equal "$(ls -A out)" ''
  ((++injections))
done
