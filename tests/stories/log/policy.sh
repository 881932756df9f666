#!/bin/bash
# apt follows a keyring into a log policy and through a change of witnesses, and remembers what it accepted.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/../apt/keyring.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"
start_witnesses old new
new_log log all old
start_ring
approve ring root-1
follow_log() {
  succeeds keyring set ring --log-policy log/policy
  approve ring root-1
}
history_is() {
  succeeds apt history --json
  json_is 'map(.log.index)' "$1" --slurp
}

build 1
sign_with publisher --keyring ring
enrolled_client
succeeds apt history
stdout_has 'no release'
updates_to 1
history_is '[null]'

# The policy arrives while the lists hold a release without a proof. They stop counting.
follow_log
cp ring "$stable/Release.keyring"
update_refused unlogged
install_refused 'no proof'
fails 3 apt status

# The same release gains its proof, on a mirror that claims that nothing has changed.
sign_with publisher --log log
fault '*' all stuck
updates_to 1
no_faults
installs 1
succeeds apt status
first=$(index_in "$stable/Release.spxsig")
trust_in_store >store.before
updates_to 1
same <(trust_in_store) store.before
history_is "[null,$first]"

# A local package needs a proof too, with apt and with dpkg.
make_deb local_1_all.deb local 1
succeeds sign -k publisher.key local_1_all.deb
install_refused 'no proof' ./local_1_all.deb
mkdir -p "$root/etc/dpkg"
succeeds apt policy --check-dpkg
exits 3 "$root/usr/sbin/debsig-verify" -q local_1_all.deb
stderr_has 'no proof'
succeeds log add log -p ring local_1_all.deb
exits 0 "$root/usr/sbin/debsig-verify" -q local_1_all.deb
succeeds apt policy --no-check-dpkg
exits 0 apt-get install -y ./local_1_all.deb

# While both witnesses cosign, the old keyring and the new one each find theirs.
witnessed_by log all old new
build 2
sign_with publisher --log log
updates_to 2
second=$(index_in "$stable/Release.spxsig")
witnessed_by log all new
follow_log
cp ring "$stable/Release.keyring"
updates_to 2
installs 2

# The old witness no longer counts, even if the mirror takes the new keyring back.
witnessed_by log all old
build 3
rm "$stable/Release.keyring"
sign_with publisher --log log
update_refused unlogged
installs 2
witnessed_by log all new
sign_with publisher --keyring ring --log log
updates_to 3
history_is "[null,$first,$second,$(index_in "$stable/Release.spxsig")]"

# The auditor's recipe names the release from before the policy, and any that the log does not have.
succeeds apt history
stdout_has "stable: release $(sha256sum <"$stable/Release" | cut -c-16) by key $(fingerprint publisher | cut -c-16); entry"
spxsign apt history --json >history.json
strangers() { sed -n 's/^auditor. jq /jq /p' "$project/docs/log.md" | bash -e; }
spxsign log show --json log --policy ring >entries.json
equal "$(strangers | jq .log)" null
spxsign log show --json log --up-to "$second" >entries.json
equal "$(strangers | wc -l)" 3

# A revocation gets through with no log at all.
rm -r log
succeeds keyring revoke ring publisher.pub
approve ring root-1
cp ring "$stable/Release.keyring"
update_refused revoked
install_refused revoked
