#!/usr/bin/env bash
# One edit renews a keyring and its signing keys, and a draft can be thrown away.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_vendor --expires 2090-01-01 --suites stable
make_keys guest lasting standby
succeeds keyring add vendor.keyring guest.pub --expires 2090-01-01
succeeds keyring add vendor.keyring lasting.pub --expires 2099-01-01
succeeds keyring add vendor.keyring standby.pub
approve vendor.keyring a b
cp vendor.keyring published
# ends YEARS: of the draft, and then of its keys online, guest, lasting and standby.
ends() {
  succeeds --json keyring status vendor.keyring
  json_is '.draft | [.expires, .signers[].scope.expires] | map(.[:4] // "never") | join(" ")' "$1"
}

# Alone, it renews the keyring, and says which keys it leaves behind.
succeeds keyring renew vendor.keyring --expires 2091-01-01
stderr_has '(online) still ends on 2090-01-01'
stderr_lacks lasting
ends '2091 2090 2090 2099 never'
succeeds keyring renew vendor.keyring "$(fingerprint online)" lasting.pub --expires 2092-01-01
ends '2092 2092 2090 2099 never'
succeeds keyring renew vendor.keyring --all --expires 2093-01-01
ends '2093 2093 2093 2099 never'
json_is '.draft.signers[0].scope.suites' '["stable"]'
succeeds keyring add vendor.keyring "$(fingerprint guest)" --expires 2091-01-01
ends '2093 2093 2091 2099 never'

# A key that does not sign there cannot be renewed, and then nothing is.
refuses 2 usage keyring renew vendor.keyring a.pub --expires 2094-01-01
refuses 2 usage keyring renew vendor.keyring "$(fingerprint online | cut -c-16)"
refuses 2 usage keyring add vendor.keyring "$(fingerprint a)"
ends '2093 2093 2091 2099 never'

# Discarding leaves the keyring as it was, whatever state the draft is in.
approve vendor.keyring a
succeeds --json keyring discard vendor.keyring
json_is .changed true
absent vendor.keyring.draft
succeeds --json keyring discard vendor.keyring
json_is .changed false
echo damaged >vendor.keyring.draft
refuses 4 malformed keyring status vendor.keyring
succeeds keyring discard vendor.keyring.draft
succeeds keyring status vendor.keyring
same vendor.keyring published
refuses 4 unreadable keyring discard misspelt.keyring
