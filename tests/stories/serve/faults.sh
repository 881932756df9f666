#!/bin/bash
# Whatever fails, and whenever the signer is killed, no signature leaves without its journal line and its count.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/serve/common.sh
source "$project/tests/stories/serve/common.sh"
# shellcheck source=tests/stories/faults/strace.sh
source "$project/tests/stories/faults/strace.sh"

make_key signer -a SPHINCS+-SHA2-128f-q10
uses() { sed -n 's/^Uses: //p' signer.key.uses; }
for i in {1..10}; do echo "$i" >"file$i"; done

# Ten signers share one journal and one counter.
for i in {1..10}; do spxsign -q sign -k "$(via --journal journal)" "file$i" & done
wait
equal "$(uses) $(cut -f4 journal | sort -V | paste -sd' ')" "10 $(echo file{1..10})"
equal "$(awk -F'\t' '{ print NF }' journal | sort -u)" 8

# One request, which is then played to a signer under each fault in turn.
succeeds sign -k 'exec:tee request | spxsign serve --stdio -k signer.key' file1 file2
signer=(spxsign -j 1 serve --stdio -k signer.key --journal journal)
rm journal
exits 0 strace -y -o "$trace" -e "trace=$writing_calls" "${signer[@]}" <request
# The journal's name and lines reach the disk first, then each count, and the answer comes last.
equal "$(sed -nE 's/^f(data)?sync.*journal>.*/journal/p; s/^fsync.*work>.*/folder/p; s/^rename.*uses.*/count/p
  s/^write.* response .*/answer/p' "$trace" | paste -sd' ' | sed -E 's/^(folder )+//')" 'journal count folder count folder answer'
[[ $(grep -m1 sync "$trace") == *work\>* ]] || fail "the new journal's name is not synced"
exits 0 strace -o "$trace" -e "trace=$writing_calls" "${signer[@]}" <request
writing_steps >steps

answered=0
while read -r -u 9 call number; do
  effects_on "$call"
  for effect in "${effects[@]}"; do
    what="$effect at $call number $number"
    before=$(uses)
    cp journal earlier
    (strace -o "$trace" -e "trace=$call" -e "inject=$call:$effect:when=$number" "${signer[@]}" <request >answer || exit) \
      2>"$stderr" || true
    count_injection "$call" "$number"
    cmp -s -n "$(stat -c %s earlier)" earlier journal || fail "a line is lost after $what"
    counted=$(($(uses) - before)) recorded=$(($(lines journal) - $(lines earlier)))
    ((counted == 0 || (counted > 0 && recorded == 2))) || fail "$counted counted and $recorded recorded after $what"
    if grep -qa '^Signature:' answer; then
      ((counted == 2 && ++answered)) || fail "an answer left with $counted counted after $what"
      [[ $call != fdatasync ]] || fail "an answer left after $what"
    fi
  done
done 9<steps
((answered < injections)) || fail 'no fault kept an answer back'

# Half a line does not swallow the next, and a journal that cannot be written stops all signing.
printf 'half a li' >>journal
start_signer main -k signer.key --journal journal
succeeds sign -k unix:main.sock file3
equal "$(tail -2 journal | cut -f4 | paste -sd,)" 'half a li,file3'
before=$(uses)
rm journal file3.spxsig
mkdir journal
refuses 4 unwritable sign -k unix:main.sock file3
stderr_has 'the signer failed: journal: cannot open the journal'
refuses 4 unwritable sign -k "$(via --journal /dev/null)" file3
absent file3.spxsig
equal "$(uses)" "$before"
rmdir journal

# A key without room for the whole request signs none of it.
succeeds key uses signer.key --set 1023
refuses 3 exhausted sign -k unix:main.sock file1 file2
absent journal
succeeds sign -k unix:main.sock --batch file1 file2
refuses 3 exhausted sign -k unix:main.sock file1
equal "$(uses)" 1024
