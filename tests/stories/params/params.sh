#!/bin/bash
# A publisher compares algorithms, looks at what overuse costs, and searches for a smaller set.
# shellcheck source=tests/stories/lib.sh
. "$(dirname "$0")/../lib.sh"
needs jq python3

succeeds params list
stdout_has 'SLH-DSA-SHAKE-256f'
succeeds params list --json
json_is 'first | [.algorithm, .tier, .signature_size, .log2_signatures]' '["SPHINCS-256","default",41000,50]' --slurp
succeeds params list --json limited
json_is 'length' 36 --slurp
succeeds params list --json 'sha2-*s-Q20'
json_is 'map(.signature_size)' '[3264,7008,12640]' --slurp
refuses 2 usage params list RSA

# Table 1 of the parameter note, and the same key after 1,024 times its limit.
succeeds params show sphincs+-sha2-128s-q20 --signatures 5000
stdout_has 'n=16 h=18 d=1 a=24 k=6 w=16 m=21'
grep -Eq '^2\^20 +128\.63 +127\.28$' "$stdout" || fail 'no row for the limit'
grep -Eq '^2\^30 +7[12]\.' "$stdout" || fail 'no row for overuse'
stdout_has '2^12.29'

# Section 3.2 of the SPHINCS paper.
succeeds params show --json SPHINCS-256
json_is '.security[] | select(.log2_signatures == 60) | [.uses, (.quantum_bits | floor)]' '[26,100]'
json_is '.reuse[0] | [.uses, (.log2_chance * 10 | round), (.horst_bits | floor)]' '[6,-95,269]'

# A set of NIST's draft, spelled out.
succeeds params show --json SPHINCS+-SHAKE-n24-h21-d1-a25-k9-w8 --signatures 2^24
json_is '[.signature_size, (.security[] | select(.log2_signatures == 24) | .fors_bits * 100 | round)]' '[7752,19369]'
refuses 2 usage params show SPHINCS-512
refuses 2 usage params show SPHINCS+-SHA2-n16-h7-d2-a9-k9-w16
for count in 0 2^ 2^200 -1 many 1.5 inf nan 1e-3 1,000 1e999; do
  refuses 2 usage params show SPHINCS-256 --signatures="$count"
done

# curves FILE: how many well-formed curves a plot has that only ever fall, and how many dots.
curves() {
  python3 - "$1" <<'PYTHON'
import re, sys, xml.etree.ElementTree as xml
svg = xml.parse(sys.argv[1])
lines = [[float(y) for y in re.findall(r"L\S+ ([\d.]+)", path.get("d"))] for path in svg.iterfind("{*}path")]
print(sum(len(y) > 100 and y == sorted(y) and y[0] < y[-1] for y in lines), len(svg.findall("{*}circle")))
PYTHON
}
succeeds params show SPHINCS-256 SLH-DSA-SHA2-128s SPHINCS+-SHA2-128f-q10 --svg three.svg
equal "$(curves three.svg)" '3 3'
succeeds params show SPHINCS-256 SLH-DSA-SHA2-128s SPHINCS+-SHA2-128f-q10 --svg -
same "$stdout" three.svg
make_key precious
cp precious.key before
refuses 2 usage params show SPHINCS-256 --svg precious.key
same before precious.key

succeeds params search --json --bits 128 --signatures 2^20 --svg search.svg
json_is 'any(.signature_size <= 3264)' true --slurp
json_is 'all(.fors_bits >= 128 and .hashes.sign <= 1e9)' true --slurp
json_is 'map(.signature_size) | . == unique' true --slurp
json_is 'map(-.hashes.sign) | . == unique' true --slurp
equal "$(curves search.svg | cut -d' ' -f1)" "$(wc -l <"$stdout")"

# The fastest set that it finds really signs, with the size that it promised.
read -r algorithm size < <(tail -n 1 "$stdout" | jq -r '"\(.algorithm) \(.signature_size)"')
succeeds raw keygen -a "$algorithm" --secret found.sk --public found.pk
succeeds raw sign -a "$algorithm" --secret found.sk -o found.sig search.svg
succeeds raw verify -a "$algorithm" --public found.pk -s found.sig search.svg
equal "$(stat -c %s found.sig)" "$size"

succeeds params search --json --bits 192 --signatures 1e3 --max-hashes 2^20 -w 4 -w 256
json_is 'map(.parameters | [.n, .w]) | unique' '[[24,4],[24,256]]' --slurp
refuses 4 limit params search --signatures 2^20 --max-hashes 100
refuses 4 limit params search --signatures 2^20 --max-hashes 1.2e2
stderr_has 'within 120 hash calls'
refuses 2 usage params search --bits 128
refuses 2 usage params search --signatures 2^20 -w 5
