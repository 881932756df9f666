#!/usr/bin/env bash
# A keyring is drafted, explained, signed by a threshold of its roots, and edited again.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_keys a b c online standby
succeeds keyring init vendor.keyring --name vendor --root a.pub --root b.pub --threshold 2
present vendor.keyring.draft
absent vendor.keyring
refuses 4 exists keyring init vendor.keyring --name other --root a.pub
refuses 2 usage keyring init small.keyring --name small --root a.pub --threshold 2
refuses 2 usage keyring init twice.keyring --name twice --root a.pub --root a.pub --threshold 2

# No key has two roles, and only roots sign the draft.
refuses 2 usage keyring add vendor.keyring a.pub
succeeds keyring add vendor.keyring online.pub --packages 'libfoo*' --expires 90d
refuses 2 usage keyring add vendor.keyring online.pub --as-root
refuses 3 unknown keyring sign vendor.keyring -k online.key

# One root is not enough, however often it signs, and a draft is nothing that can be trusted.
approve vendor.keyring a a
stderr_has "Adds the signing key $(fingerprint online)"
stderr_has 'which may sign deb; packages libfoo*; until'
stderr_has 'there is no spare root'
stdout_has '1 of the 2 needed have signed'
absent vendor.keyring
refuses 4 malformed trust add vendor.keyring.draft
stderr_has 'is a keyring draft'

# An edit voids that signature.
succeeds keyring add vendor.keyring c.pub --as-root
stderr_has "drops the draft's 1 signature"
approve vendor.keyring b
stderr_lacks 'spare root'
absent vendor.keyring
approve vendor.keyring c
present vendor.keyring
absent vendor.keyring.draft
refuses 4 unreadable keyring sign vendor.keyring -k a.key

# An edit that changes nothing opens no draft, and extending a key keeps its scope.
succeeds keyring add vendor.keyring online.pub
absent vendor.keyring.draft
succeeds keyring add vendor.keyring online.pub --expires 180d
succeeds --json keyring status vendor.keyring
json_is '[.published.serial, .draft.serial, .draft.signers[0].scope.packages]' '[1,2,["libfoo*"]]'

# What will stop verifying is said before anyone signs.
succeeds keyring add vendor.keyring standby.pub
succeeds keyring remove vendor.keyring "$(fingerprint online)"
succeeds keyring set vendor.keyring --signers release=2
succeeds keyring renew vendor.keyring --expires 10d
approve vendor.keyring a
stderr_has "Removes the signing key $(fingerprint online)"
stderr_has 'signed will stop verifying'
stderr_has 'kind release needs 2 signers, but only 1 may sign it'
stderr_has 'the keyring expires in'
approve vendor.keyring b

# New roots need the old threshold and their own.
make_keys d
succeeds keyring add vendor.keyring d.pub --as-root
succeeds keyring revoke vendor.keyring a.pub
approve vendor.keyring d b
present vendor.keyring.draft
approve vendor.keyring a
absent vendor.keyring.draft
refuses 3 revoked keyring add vendor.keyring a.pub --as-root

# The file carries the versions that changed roots, and not the one in between.
succeeds --json inspect vendor.keyring
json_is '[.serial, .earlier[].serial, .verified]' '[3,1,false]'

# A scope is shown as it is enforced, and a revocation that is appended meanwhile outlives the draft.
refuses 2 usage keyring add vendor.keyring online.pub --kinds file --packages 'libfoo*'
succeeds keyring add vendor.keyring online.pub --packages 'libfoo*' --suites testing
stderr_has 'signs no release'
succeeds key revoke -k standby.key
cat "$stdout" >>vendor.keyring
approve vendor.keyring b c
succeeds --json keyring status vendor.keyring
json_is '.published | [.signers[1].scope.kinds, .self_revoked]' "[[\"deb\"],[\"$(fingerprint standby)\"]]"
succeeds trust add vendor.keyring --fingerprint "$(jq -r .published.origin "$stdout")"
