#!/bin/bash
# A network fault on one of our files is retried as apt retries its own, and is named as what it is.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
TRUSTED=publisher.pub

# Mid-sync: the signature under the fixed name is the last release's.
publish 1.0
cp "$stable/Release.spxsig" stale
publish 2.0
cp stale "$stable/Release.spxsig"

# client_with FAULT...: a new client that tries twice, and a mirror with that fault alone.
client_with() {
  enrolled_client
  configure 'Acquire::Retries "1"; Acquire::Retries::Delay "false";'
  no_faults
  : >"$requests"
  fault "$@"
}

blames_network() {
  apt_said "network fault while fetching $1"
  apt_said "from http://127.0.0.1:$port: "
  ! grep -E '\((altered|outdated|unsigned|unknown)\)' "$stdout" "$stderr" || fail 'the release was blamed'
}

# Each file has its own retries.
client_with '*/InRelease' 1 503
fault '*/Release.keyring' 1 429
fault '*/Release.spxsig' 1 truncate
fault '*/spxsig/*' 1 empty 502
updates_to 2.0 --error-on=any
stderr_lacks 'network fault'

# The wait between tries is apt's.
client_with '*/spxsig/*' 1 503
updates_to 2.0 --error-on=any -o Acquire::Retries::Delay=true -o Acquire::Retries::Delay::Maximum=0

# A fault that stays is a warning, as for plain apt. Our retries do not multiply with apt's.
client_with '*/spxsig/*' all 503
updates_to ''
blames_network ''
equal "$(grep -c '^503' "$requests")" 3
update_fails --error-on=any

client_with '*/InRelease' all hangup
updates_to ''
blames_network InRelease

# A fault that apt would not retry is an error.
client_with '*/spxsig/*' all 501
update_refused unreadable
blames_network ''
equal "$(grep -c '^501' "$requests")" 1

# One name of the signature is enough.
client_with '*/Release.spxsig' all 503
updates_to 2.0 --error-on=any

# With trusted=yes apt goes on without a release, and shows only what became of the indexes.
enrolled_client "$mirror" trusted=yes
no_faults
fault '*Release' all 501
update_fails
blames_network Release

# An object store says 403 for what it lacks.
client_with '*spxsig*' all 403
update_refused unsigned
apt_said "Release.spxsig from http://127.0.0.1:$port: 403"

# A keyring that is out of reach matters only once the release needs it.
start_ring
approve ring root-1
sign_with publisher --keyring ring
TRUSTED=ring
client_with '*/Release.keyring' all 503
updates_to 2.0 --error-on=any
blames_network Release.keyring

make_key successor
succeeds keyring add ring successor.pub
approve ring root-1
build 3.0
sign_with successor --keyring ring
updates_to 2.0
blames_network Release.keyring
no_faults
fault '*/Release.keyring' 1 503
updates_to 3.0 --error-on=any
