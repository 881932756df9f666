#!/usr/bin/env bash
# Holders in different places sign the same draft, and one of them merges the parts.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_vendor
cp vendor.keyring first.keyring
succeeds keyring renew vendor.keyring --expires 2y

# A holder needs nothing but the draft, and sees the change all the same.
for holder in a b c; do
  mkdir "at-$holder"
  cp vendor.keyring.draft "at-$holder"
  succeeds keyring sign "at-$holder/vendor.keyring" -k "$holder.key" -o "$holder.part"
  stderr_has 'The keyring expires on'
  same vendor.keyring.draft "at-$holder/vendor.keyring.draft"
done
cp vendor.keyring.draft old.draft

succeeds --json keyring merge vendor.keyring a.part a.part
json_is .published false
same vendor.keyring first.keyring

# A bad part is named, and does not hold up the good one beside it.
echo hello >note
succeeds sign -k b.key note
refuses 1 altered keyring merge vendor.keyring note.spxsig b.part
absent vendor.keyring.draft
succeeds keyring merge vendor.keyring c.part
stdout_has 'not needed'

# A draft that outlived its publication is ignored; parts of it do not count for the next one.
cp old.draft vendor.keyring.draft
succeeds keyring renew vendor.keyring --expires 3y
succeeds keyring sign vendor.keyring -k a.key -o stale.part
succeeds keyring set vendor.keyring --threshold 3
refuses 1 altered keyring merge vendor.keyring stale.part

# A draft beside a keyring that it does not follow is not signed.
cp first.keyring vendor.keyring
refuses 3 conflict keyring sign vendor.keyring -k a.key
