#!/bin/bash
# Releases, keyrings and revocations enter the log, by every way of publishing them.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

make_key publisher
make_key retired
succeeds key revoke -k retired.key -o retired.revocation
start_witnesses one
new_log log all one
demand_log log
build 1
SUITE=testing build 1
published() { succeeds repo verify -p example.keyring "$archive"; }
logged() { succeeds repo sign -k publisher.key --expires 60d --log log "$@"; }
checkpoints() { grep -x '[0-9]*' one/requests | grep . | uniq | xargs; }

logged --keyring example.keyring --revocation retired.revocation "$archive"
stderr_lacks warning
published
equal "$(logged_kinds)" 'keyring revocation release release'
equal "$(checkpoints)" '0 4'

# A keyring and a revocation are logged once, and a new version when it comes.
build 2
logged "$stable"
make_key standby
succeeds keyring add example.keyring standby.pub
succeeds keyring sign example.keyring -k root.key
logged --keyring example.keyring "$archive"
equal "$(logged_kinds)" 'keyring revocation release release release keyring release release'

# Without the witness the last release stays.
before=$(files_of "$archive")
behave one fail
refuses 4 unwritable repo sign -k publisher.key --expires 61d --log log "$archive"
stderr_has 'witness one'
equal "$(files_of "$archive")" "$before"
behave one

# A log whose policy is not the keyring's would lock the clients out.
new_log other
refuses 3 unlogged repo sign -k publisher.key --expires 61d --log other --strict "$stable"
equal "$(log_size other)" 0
equal "$(files_of "$archive")" "$before"
cp -a log unwitnessed
printf '%s\n' "log $(log_key)" 'quorum none' >unwitnessed/policy
sign_with publisher --log unwitnessed
stderr_has "the keyring's clients will refuse it: the log's key and witnesses"
equal "$(grep -c ^warning "$stderr")" 1

# A response's files and releases share one checkpoint, and the log is named from where the command runs.
build 3
echo text >file
succeeds request create -p publisher.pub --expires 60d -o today.request --batch file "$archive"
succeeds request sign today.request -k publisher.key -o today.response --yes
behave one fail
before=$(files_of "$archive")
refuses 4 unwritable request apply today.response --log log
absent file.spxsig
equal "$(files_of "$archive")" "$before"
# The cause is told once, and each file has its result.
echo text >second
fails 4 sign -k publisher.key --log log --json file second
equal "$(grep -c 'too few witnesses' "$stderr")" 1
json_is 'map("\(.file) \(.reason)")' '["file unwritable","second unwritable"]' --slurp
behave one
(cd log && succeeds request apply ../today.response --log .)
published
succeeds verify -p example.keyring file
equal "$(checkpoints)" '0 4 5 8 11'
# Applied again, with or without the log, it keeps its proofs and its entries.
for option in --log=log --quiet; do
  [[ $option != --log=log ]] || rm "$stable/Release.spxsig"
  succeeds request apply today.response $option
  published
  succeeds verify -p example.keyring file
  equal "$(log_size)" 11
done

# The countersigning service logs a release once, however often its timer runs.
echo "file://$archive --suite stable --output countersigned --max-age never --openpgp-keyring $openpgp_keyring" >upstreams
exits 0 "$project/integration/countersign" upstreams publisher.key
sed -i 's/$/ --log log/' upstreams
for _ in 1 2; do exits 0 "$project/integration/countersign" upstreams publisher.key; done
equal "$(log_size) $(index_in countersigned/dists/stable/Release.spxsig)" '12 11'

needs reprepro
mkdir -p hooked/conf
cp "$project/contrib/reprepro-sign" hooked/conf
fenced docs/publishing.md text 1 >hooked/conf/distributions
printf '%s\n' "SPXSIGN_KEY=$PWD/publisher.key" "SPXSIGN_KEYRING=$PWD/example.keyring" \
  "SPXSIGN_OPTIONS='--expires 14d --log $PWD/log'" >hooked/conf/reprepro-sign.conf
exits 0 reprepro --basedir hooked export
succeeds repo verify -p example.keyring hooked
