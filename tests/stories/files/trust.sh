#!/bin/bash
# Single keys are added, narrowed, removed and revoked, and every change is logged.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key vendor --label 'Vendor key'
make_key other
make_deb hello_1_all.deb hello 1
make_deb sudo_1_all.deb sudo 1
echo text >file
tar -cf file.tar file
files=(hello_1_all.deb sudo_1_all.deb file.tar file)
succeeds sign -k vendor.key "${files[@]}"
# verdicts REASON...: one for each of the files.
verdicts() { equal "$(spxsign verify --json "${files[@]}" "${@:2}" 2>"$stderr" | jq -r .reason | xargs)" "$1"; }

succeeds trust list
stderr_has 'Nothing is trusted yet'
refuses 3 unexpected trust add vendor.pub --fingerprint "$(fingerprint other)"
verdicts 'unknown unknown unknown unknown'
succeeds trust add vendor.pub --fingerprint "$(fingerprint vendor)"
verdicts 'ok ok ok ok'
succeeds trust show vendor
stdout_has "$(fingerprint vendor)"
stdout_has 'Vendor key'

succeeds trust add vendor.pub --kinds tar,file
verdicts 'scope scope ok ok'
succeeds trust add vendor.pub --suites 'book*'
verdicts 'scope scope scope scope'
succeeds trust add vendor.pub --packages 'hello*'
verdicts 'ok scope scope scope'
refuses 2 usage trust add vendor.pub --packages ''
refuses 2 usage trust add vendor.pub --kinds keyring

# Adding what is known changes nothing, under whatever file name, and does not widen the scope.
cp "$SPXSIGN_STORE" before.db
cp vendor.pub download.pub
succeeds trust add vendor.pub download.pub --json
json_is 'map([.name, .change]) | unique' '[["vendor","unchanged"]]' --slurp
refuses 3 conflict trust add other.pub --name vendor
same "$SPXSIGN_STORE" before.db

# A scope holds within its entry alone.
succeeds trust add vendor.pub --name sources --kinds tar
verdicts 'ok scope ok scope'
verdicts 'scope scope ok scope' --trust sources

fails 4 trust add missing.pub other.pub
succeeds trust list --json
json_is 'map(.name)' '["other","sources","vendor"]' --slurp
succeeds trust remove sources "$(fingerprint other)"
verdicts 'ok scope scope scope'
refuses 3 unknown trust remove sources
refuses 3 unknown trust show sources

# A revocation outlives the entry, and holds against -p too.
succeeds trust revoke vendor
succeeds trust revoke "$(fingerprint vendor)"
succeeds trust list --json
json_is '[.name, .state]' '["vendor","revoked"]'
succeeds trust remove vendor
refuses 3 revoked trust add vendor.pub
verdicts 'revoked revoked revoked revoked'
verdicts 'revoked revoked revoked revoked' -p vendor.pub

succeeds trust log --json
json_is 'map(.action) | join(" ")' 'add change change change add add remove remove revoke remove' --slurp
