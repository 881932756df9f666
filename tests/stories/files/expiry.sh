#!/bin/bash
# Signatures and trust expire; --at asks about another time, but revives no revoked key.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
echo text >file

succeeds sign -k key.key file --expires 2090-06-30
stdout_has 'valid until 2090-06-30T00:00:00Z'
stderr_lacks warning
grep -aqx 'Expires: 2090-06-30T00:00:00Z' file.spxsig
succeeds verify -p key.pub file --at 2090-06-29T23:59:59Z
refuses 3 expired verify -p key.pub file --at 2090-06-30
refuses 3 expired verify -p key.pub file --at 2090-06-29T23:00:00-02:00

# A date is the day until which to look, wherever the present is taken to be.
succeeds trust check file.spxsig --at 2090-01-01 --within 2090-06-29
refuses 3 expiring trust check file.spxsig --at 2090-01-01 --within 2090-07-01
refuses 2 usage trust check file.spxsig --within 2001-01-01

# Six months are not 6m. The expiry is shown wherever the signature goes.
succeeds sign -k key.key file --expires 6m -o -
stderr_has 'is only 6 minutes from now'
stderr_has 'm means minutes'
stderr_has 'valid until'
succeeds keyring init ring --name example --root key.pub --expires 120m
stderr_has 'm means minutes'
succeeds sign --json -k key.key file --expires never
json_is .expires null
succeeds verify -p key.pub file --at 9999-01-01

# A span starts now, whatever date the signature claims.
SOURCE_DATE_EPOCH=0 succeeds sign -k key.key file --expires 12h
succeeds verify -p key.pub file --at 11h
refuses 3 expired verify -p key.pub file --at 13h
refuses 3 expiring trust check file.spxsig
succeeds trust check file.spxsig --within 1h
refuses 2 usage sign -k key.key file --expires 2001-01-01
refuses 2 usage sign -k key.key file --expires 2090-02-30
refuses 2 usage sign -k key.key file --expires 06/07/2090
SOURCE_DATE_EPOCH=soon refuses 2 usage sign -k key.key file

# Created decides nothing: neither a date ahead, nor one from before the trust ran out.
SOURCE_DATE_EPOCH=4000000000 succeeds sign -k key.key file
succeeds trust add key.pub --expires 90d
succeeds verify file
succeeds sign -k key.key file
succeeds verify file --at 89d
refuses 3 expired verify file --at 91d
succeeds trust check
refuses 3 expiring trust check --within 100d

succeeds trust revoke key
refuses 3 revoked verify file --at 2020-01-01
