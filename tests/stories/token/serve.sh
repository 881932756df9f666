#!/bin/bash
# The key behind serve is in a token, which goes away and comes back while it serves.
# shellcheck source=tests/stories/token/common.sh
source "$(dirname "$0")/common.sh"
use_mock
key=$(uri release)
succeeds keygen release --token "$key" "${quick[@]}" "${with_pin[@]}"

# Neither the PIN's command nor a module that reads and prints disturbs the protocol.
fault chatty
succeeds sign file -k "exec:spxsign serve --stdio -k '$key' --passphrase-command 'cat - pin'"
succeeds verify -p release.pub file

fault
PIN=$(cat pin) start_server "$key" --passphrase-env PIN
signs() {
  succeeds sign -k unix:socket file
  succeeds verify -p release.pub file
}
# cannot_sign REASON MESSAGE
cannot_sign() {
  refuses 4 "$1" sign -k unix:socket file
  stderr_has "$2"
}
serves_many_at_once
logins_were 1

helper=$(sed -n 's/^start //p' token/log)
grep -qa spxsign-pkcs11 "/proc/$helper/cmdline" || fail 'the module is not in spxsign-pkcs11'
! grep -qa horse "/proc/$helper/cmdline" || fail 'the PIN is an argument'
! grep -q 'PIN is in' token/log || fail 'the PIN is in the environment'
kill -KILL "$helper"
signs
logins_were 2

fault unplugged
cannot_sign unreadable 'matches no token'
fault swapped
cannot_sign changed 'another key'
logins_were 0
fault crash
cannot_sign unreadable 'signal 9'
fault
signs

# The last try is not spent unasked, and a PIN that has turned out wrong is never sent again.
fault unplugged
cannot_sign unreadable 'matches no token'
fault
printf '\n\n' >token/wrong
cannot_sign passphrase 'would lock the token'
rm token/wrong
echo changed >token/pin
cannot_sign passphrase 'the PIN is wrong'
cannot_sign passphrase 'not tried again'
logins_were 1
