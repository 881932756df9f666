#!/bin/bash
# Another publisher gets there while `repo sign` waits for its passphrase. The slower one then changes nothing.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
echo secret >passphrase
succeeds keygen --passphrase-file passphrase slow
make_key publisher
mkfifo pipe
state() { find "$archive" -type f -exec cksum {} + | sort; }

# overtaken STATUS COMMAND [OPTION...]: runs the command after the release was checked and before it is signed.
overtaken() {
  local status=0 before
  spxsign repo sign -k slow.key --passphrase-file pipe --expires 7d --json "${@:3}" "$stable" >slow.out 2>slow.err &
  exec 5>pipe
  "$2" 5>&-
  before=$(state)
  echo secret >&5
  exec 5>&-
  wait $! || status=$?
  equal "$status" "$1"
  ((status == 0)) || equal "$(jq -r .reason slow.out) $(state)" "changed $before"
}
replace() { build 1.1; }
replace_and_sign() { publish 1.2; }
sign_the_same() { sign_with publisher; }
sign_a_staged_one() {
  sed "s/^Date: .*/Date: $(date -Ru)/" "$stable/Release" >"$stable/Release.new"
  succeeds repo sign -k publisher.key --expires 7d "$stable/Release.new"
}

build 1.0
overtaken 4 replace
absent "$stable/spxsig"
overtaken 4 replace_and_sign
succeeds repo verify -p publisher.pub "$stable"
build 1.3
overtaken 4 sign_the_same
build 1.4
overtaken 0 sign_the_same --append
for name in slow publisher; do succeeds repo verify -p $name.pub "$stable"; done
overtaken 4 sign_a_staged_one --append
