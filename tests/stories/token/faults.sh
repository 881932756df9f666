#!/bin/bash
# Whatever is wrong with a URI, a PIN or a token is named, signs nothing, and costs at most one try of the PIN.
# shellcheck source=tests/stories/token/common.sh
source "$(dirname "$0")/common.sh"
use_mock
key=$(uri release)
succeeds keygen release --token "$key" "${quick[@]}" "${with_pin[@]}"
equal "$(tail -n1 token/log)" end

# does_not_sign STATUS REASON MESSAGE [URI]
does_not_sign() {
  refuses "$1" "$2" sign -k "${4:-$key}" "${with_pin[@]}" file
  stderr_has "$3"
  absent file.spxsig
}

# Mistakes in the URI are found before the PIN is sent.
fault
does_not_sign 2 usage 'not a PKCS#11 URI' pkcs11:release
does_not_sign 2 usage '%20' "${key/\%20/ }"
does_not_sign 2 usage unknown "${key/object/label}"
does_not_sign 2 usage 'object twice' "${key/;/;object=other;}"
does_not_sign 2 usage 'cannot sign' "${key/;/;type=cert;}"
does_not_sign 2 usage pin-source "$key&pin-source=pin"
does_not_sign 2 usage 'both module-path and module-name' "$key&module-name=mock"
does_not_sign 4 unreadable 'cannot load the module' "$key.missing"
does_not_sign 4 unreadable 'knows no module' 'pkcs11:?module-name=no-such-module'
does_not_sign 4 unreadable 'matches no token' "${key/test/other}"
for leaky in "$key&pin-value=horse" "${key/;/;pin-value=horse;}" 'PKCS11:?PIN- value=horse'; do
  for words in 'sign file -k' 'key public' 'key export' 'key passwd' 'keygen new -a SLH-DSA-SHA2-128f --token'; do
    # shellcheck disable=SC2086 # The words are to be split.
    refuses 2 usage $words "$leaky"
    stderr_has 'holds a PIN'
    stderr_lacks horse
    stdout_lacks horse
  done
done
logins_were 0

fault twins
does_not_sign 2 usage 'matches 2 tokens: "test token" with serial "0", "test token" with serial "1"'
succeeds key public "${key/;/;serial=1;}"
succeeds key public "${key/;/;slot-id=0;}"
logins_were 0

# A token that is of no use, or gives a wrong answer.
while read -r name reason message; do
  fault "$name"
  does_not_sign 4 "$reason" "$message"
done <<'END'
unplugged unreadable matches no token
old unsupported without SLH-DSA
rsa unsupported not an SLH-DSA key
unknown-set unsupported parameter sets
halved unreadable no private key
refusing unreadable cannot start a signature
crash unreadable spxsign-pkcs11 was ended by signal 9
no-context fault does not hold
short fault does not hold
END
fault
does_not_sign 4 unreadable 'matches no public key' "$(uri other)"

# Tokens that are merely unusual.
for name in chatty hidden; do
  fault "$name"
  succeeds sign -k "$key" "${with_pin[@]}" file -o -
  logins_were 1
  cp "$stdout" signature
  succeeds verify -p release.pub file -s signature
done
refuses 4 unreadable key public "$key"
stderr_has 'give the PIN'
fault keypad
succeeds sign -k "$key" file -o signature
stderr_has keypad
fault open
succeeds sign -k "$key" file -o signature
logins_were 0

# Without a PIN nothing is tried. A wrong one is tried once, however many files there are.
fault
refuses 2 usage sign -k "$key" file
stderr_has --passphrase-file
refuses 4 passphrase sign -k "$key" file --no-passphrase
logins_were 0
echo changed >token/pin
refuses 4 passphrase sign -k "$key" "${with_pin[@]}" file pin
logins_were 1
does_not_sign 4 passphrase 'one more wrong PIN locks'
does_not_sign 2 usage 'One more wrong PIN locks'
logins_were 2
refuses 4 passphrase sign -k "$key" "${with_pin[@]}" --yes file
stderr_has 'is locked now'
does_not_sign 4 passphrase 'PIN is locked'
logins_were 3
fault secretive
does_not_sign 4 passphrase 'PIN is locked'
cp pin token
rm token/wrong

# At a prompt too there is one try, and the PIN is not shown.
needs /usr/bin/python3
fault
exits 0 /usr/bin/python3 - "$key" <<'END'
import sys

import pexpect

for pin, status in (("horse-4321", 4), ("horse-1234", 0)):
    child = pexpect.spawn("spxsign", ["sign", "-k", sys.argv[1], "file", "-o", "signature"], encoding="utf-8")
    child.expect_exact('PIN for the token "test token": ')
    child.sendline(pin)
    assert "horse" not in child.read()
    assert child.wait() == status
END
logins_were 2

# A key that cannot be made as promised is not made, or is removed again.
fault
refuses 2 usage keygen new --token "$(uri new)" "${with_pin[@]}"
stderr_has 'no token offers SPHINCS-256'
refuses 2 usage keygen new --token "$(uri new)" "${quick[@]}" --kdf-passes 1
refuses 2 usage keygen new --token new "${quick[@]}"
refuses 4 exists keygen release --token "$(uri new)" "${quick[@]}" "${with_pin[@]}"
logins_were 0
refuses 2 usage keygen new --token "$(uri '')" "${quick[@]}" "${with_pin[@]}"
refuses 4 exists keygen new --token "$(uri 'new;id=release')" "${quick[@]}" "${with_pin[@]}"
equal "$(cat token/keys)" release
fault extractable
refuses 4 unsupported keygen new --token "$(uri second)" "${quick[@]}" "${with_pin[@]}"
equal "$(grep destroy token/log | xargs)" 'destroy 5 destroy 4'
fault rival
refuses 4 exists keygen new --token "$(uri third)" "${quick[@]}" "${with_pin[@]}"
equal "$(grep destroy token/log | xargs)" 'destroy 9 destroy 8'
fault
refuses 4 fault keygen new --token "$(uri fourth)" -a SLH-DSA-SHAKE-128f "${with_pin[@]}"
absent new.pub

# Commands that need the secret itself.
for words in 'key passwd' 'key export -o secret' 'key uses' 'ceremony reshare -k'; do
  # shellcheck disable=SC2086 # The words are to be split.
  refuses 2 usage $words "$key"
  stderr_has 'does not give out the secret key'
done

# A file of such a name is still a key file, as in 0.1.0.
make_key pkcs11:object=a "${quick[@]}"
stderr_has 'give --token'
succeeds sign -k pkcs11:object=a.key file
succeeds verify -p pkcs11:object=a.pub file

# spxsign-pkcs11 is not for people to run, and spxsign says what to install if it is missing.
exits 2 "$(dirname "$SPXSIGN")/spxsign-pkcs11"
cp "$SPXSIGN" alone
if [[ ! -e $(grep -aom1 '/[[:alnum:]/._-]*/spxsign/spxsign-pkcs11' alone) ]]; then
  exits 4 ./alone sign -k "$key" file
  stderr_has 'install the package spxsign-pkcs11'
fi
