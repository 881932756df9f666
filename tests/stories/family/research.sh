#!/usr/bin/env bash
# Gravity-SPHINCS and NIST's draft sets are research algorithms whose keys keep a tree, and count if their limit is low.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

spxsign params list | grep Gravity >/dev/null || skip 'this build has no research tier'
gravity=Gravity-SPHINCS-S
echo data >file

refuses 2 usage keygen key -a $gravity --no-passphrase
make_key key -a $gravity --experimental
present key.key.tree key.key.uses
succeeds sign -k key.key file
succeeds verify -p key.pub --experimental file
refuses 3 experimental verify -p key.pub file
succeeds key uses key.key --json
json_is '[.uses, .limit]' '[1,1024]'

# A lost tree is built again, to the same bytes.
mv key.key.tree tree
succeeds sign -k key.key file
stderr_has 'is built again'
cmp tree key.key.tree
succeeds key uses key.key --set 1024
refuses 3 exhausted sign -k key.key file
# One that another key left behind is replaced.
cp tree next.key.tree
make_key next -a $gravity --experimental
if cmp -s tree next.key.tree; then fail 'the stale tree was kept'; fi

# The bare signature is the compact one, and nothing may follow it.
head -c 64 /dev/zero >random
succeeds raw keygen -a $gravity --from random --secret sk --public pk
succeeds raw sign -a $gravity --secret sk -o sig file
# The smallest tar archive has a size that a signature can have.
tar -cf archive.tar file
refuses 2 usage raw sign -a $gravity --secret sk -o archive.tar file
equal "$(tar -tf archive.tar)" file
(($(stat -c %s sig) < 12128)) || fail 'the bare signature is filled up'
succeeds raw verify -a $gravity --public pk -s sig file
truncate -s 12128 sig
refuses 1 invalid raw verify -a $gravity --public pk -s sig file
stderr_has 'not padded'

# A collision is the cheapest attack until the key is overused.
succeeds params show --json Gravity-SPHINCS-M
json_is '[.security[] | select(.log2_signatures == (50, 60)) | .total_bits | floor]' '[128,42]'
json_is .parameters.c 15

succeeds params list --json '*-24'
json_is 'map([.tier, .log2_signatures]) | unique' '[["research",24]]' --slurp
json_is 'map(.signature_size)' '[3856,7752,14944,3856,7752,14944]' --slurp
refuses 2 usage ceremony new paper -a SLH-DSA-SHA2-128-24 --experimental --threshold 2 --shares 3 --output . --yes
stderr_has 'must count its signatures'
