#!/bin/bash
# verify tells a wrong signature from an untrusted one and from one that it could not check.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key --label publisher
make_key stranger
for name in good altered forged foreign unsigned; do echo "$name" >"$name"; done
succeeds sign -k key.key good altered forged --comment 'first release'
succeeds sign -k stranger.key foreign
flip_byte altered 0
flip_byte forged.spxsig -1

refuses 3 unknown verify good
stderr_has "$(fingerprint key)"
absent "$SPXSIGN_STORE"
succeeds trust add key.pub

succeeds verify good
stdout_has "good: good signature by $(fingerprint key | cut -c-16) (publisher), trusted as key"
succeeds verify good --json
json_is '[.file, .ok, .reason, .trust, .kind, .name, .size, .comment]' \
  '["good",true,"ok","key","file","good",5,"first release"]'
json_is '[.key, .sha256] | join(" ")' "$(fingerprint key) $(sha256sum <good | cut -c-64)"
succeeds verify -q good
equal "$(cat "$stdout" "$stderr")" ''

refuses 1 altered verify altered
refuses 1 invalid verify forged
refuses 3 unknown verify foreign
refuses 3 unsigned verify unsigned
refuses 4 unreadable verify missing
head -c 20000 good.spxsig >short.spxsig
refuses 1 garbled verify good -s short.spxsig
sed 's/^Comment: first/Comment: final/' good.spxsig >edited.spxsig
refuses 1 invalid verify good -s edited.spxsig
sed '1s/: 1$/: 2/' good.spxsig >newer.spxsig
refuses 4 unsupported verify good -s newer.spxsig
stderr_has upgrade

# All operands are tried, in order, and the lowest status other than 0 wins.
fails 4 verify good missing
fails 3 verify missing foreign good
fails 1 verify missing foreign altered good --json
json_is 'map(.reason)' '["unreadable","unknown","altered","ok"]' --slurp
fails 1 verify altered good
stdout_has 'good: good signature'
stdout_lacks altered

# A pattern names the signature files too.
succeeds verify good* --json
json_is .file good

# -p replaces the store; any one of several is enough.
refuses 3 unknown verify -p stranger.pub good
succeeds verify -p stranger.pub -p key.pub good foreign
succeeds trust add stranger.pub
succeeds verify --trust key good
refuses 3 unknown verify --trust key foreign
refuses 3 unknown verify --trust nobody good
succeeds verify --fingerprint "$(fingerprint key)" good
refuses 3 unexpected verify --fingerprint "$(fingerprint key)" foreign
refuses 3 unexpected verify -p stranger.pub --fingerprint "$(fingerprint key)" foreign
