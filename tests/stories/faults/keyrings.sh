#!/bin/bash
# After a fault at any step, a keyring and its draft are whole, and the work goes on from there.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

for name in root1 root2 signer; do make_key "$name"; done
# draft_has TEXT
draft_has() { spxsign inspect ring.draft && grep -q "$1" ring.draft; }

has_draft() { draft_has "$(fingerprint root2)"; }
AGAIN=4 under_faults has_draft keyring init ring --name example --root root1.pub --root root2.pub --threshold 2

has_signer() { draft_has "$(fingerprint signer)"; }
under_faults has_signer keyring add ring signer.pub

has_part() { spxsign inspect part; }
AGAIN=4 under_faults has_part keyring sign ring -k root2.key -o part --yes

has_one_signature() { draft_has ^Signature:; }
under_faults has_one_signature keyring sign ring -k root1.key --yes

# is_at SERIAL
is_at() { [[ $(spxsign trust add ring --store "$(mktemp -u -p "$scratch")" --json | jq .serial) == "$1" ]]; }
is_published() { is_at 1; }
AGAIN=4 under_faults is_published keyring merge ring part
succeeds trust add ring

has_revoked() { draft_has "^Revoked: $(fingerprint signer)" && is_at 1; }
under_faults has_revoked keyring revoke ring signer.pub

succeeds keyring sign ring -k root1.key --yes
is_renewed() { is_at 2; }
AGAIN=4 under_faults is_renewed keyring sign ring -k root2.key --yes

store_has_followed() { [[ $(spxsign trust list --json | jq .serial) == 2 ]]; }
under_faults store_has_followed trust update ring

make_key spare
succeeds keyring add ring spare.pub
has_lost_spare() { draft_has '^Serial: 3' && ! grep -q "$(fingerprint spare)" ring.draft && is_at 2; }
AGAIN=2 under_faults has_lost_spare keyring remove ring spare.pub

lasts_longer() { draft_has '^Expires: 2090-01-01' && is_at 2; }
under_faults lasts_longer keyring renew ring --expires 2090-01-01

needs_one_root() { draft_has '^Threshold: 1' && is_at 2; }
under_faults needs_one_root keyring set ring --threshold 1
