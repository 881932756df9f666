#!/bin/bash
# raw runs the bare schemes over bare keys.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

echo message >message
head -c 48 /dev/zero >random
standard=(-a SLH-DSA-SHA2-128f)

succeeds raw keygen -a SPHINCS-256 --secret sk --public pk
succeeds raw sign -a SPHINCS-256 --secret sk -o sig message
equal "$(stat -c %s sk pk sig | xargs) $(stat -c %a sk)" '1088 1056 41000 600'
succeeds raw verify -a SPHINCS-256 --public pk -s sig message
succeeds raw sign -a SPHINCS-256 --secret sk -o - - < <(cat message)
same "$stdout" sig
refuses 4 exists raw keygen -a SPHINCS-256 --secret sk --public other
refuses 2 usage raw sign -a SPHINCS-256 --secret sk -o sk message
refuses 2 usage raw sign -a SPHINCS-256 --secret sk -o pk message
refuses 2 usage raw sign -a SPHINCS-256 --secret sk -o sig --context 00 message
refuses 4 malformed raw verify "${standard[@]}" --public pk -s sig message

refuses 1 invalid raw verify -a SPHINCS-256 --public pk -s sig random
refuses 1 invalid raw verify -a SPHINCS-256 --public pk -s <(cat sig message) message
refuses 1 invalid raw verify -a SPHINCS-256 --public pk -s <(head -c -1 sig) message

# Nobody gets a statement signed by calling it a message.
echo 'spxsign-signature: 1' >statement
refuses 2 usage raw sign -a SPHINCS-256 --secret sk -o forged statement
absent forged

# FIPS 205 lays a secret key out as the three seeds, then the root.
succeeds raw keygen "${standard[@]}" --from random --secret sk2 --public pk2
cat <(head -c 32 random) pk2 >expected
same sk2 expected
refuses 4 malformed raw keygen "${standard[@]}" --from message --secret sk3 --public pk3

# Its deterministic variant takes the public seed for the randomizer.
succeeds raw sign "${standard[@]}" --secret sk2 -o fixed --context 00ff --deterministic message
succeeds raw sign "${standard[@]}" --secret sk2 -o given --context 00FF --randomizer "$(printf %032d 0)" message
succeeds raw sign "${standard[@]}" --secret sk2 -o hedged --context 00ff message
same fixed given
! cmp -s fixed hedged || fail 'the signature is not hedged'
succeeds raw verify "${standard[@]}" --public pk2 -s hedged --context 00ff message
refuses 1 invalid raw verify "${standard[@]}" --public pk2 -s hedged message
succeeds raw sign "${standard[@]}" --secret sk2 -o sig message
refuses 2 usage raw sign "${standard[@]}" --secret sk2 -o none --randomizer 00 message
refuses 2 usage raw sign "${standard[@]}" --secret sk2 -o none --context xyz message
