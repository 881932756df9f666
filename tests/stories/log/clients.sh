#!/bin/bash
# Once a keyring names a log policy, every way of verifying wants a proof, and asks nobody for it.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"
new_client
make_key root -a SLH-DSA-SHA2-128f
start_witnesses one
new_log log all one
succeeds keyring init ring --name example --root root.pub
succeeds keyring add ring publisher.pub
succeeds keyring sign ring -k root.key

mkdir files
for name in single leaf-1 leaf-2 listed; do echo $name >files/$name; done
cd files
printf '%s\n' 'Source: demo' 'Checksums-Sha256:' " $(sha256sum <listed | cut -c-64) 7 listed" >demo_1_source.changes
sha256sum listed >SHA256SUMS
cd ..
succeeds sign -k publisher.key --batch files/leaf-? files/SHA256SUMS files/demo_1_source.changes
succeeds sign -k publisher.key files/single
signed=(files/{single,leaf-1,SHA256SUMS,demo_1_source.changes})
lists=(files/{SHA256SUMS,demo_1_source.changes})
build 1
sign_with publisher --keyring ring

# Without a policy nothing speaks of a log.
succeeds verify --json -p ring files/single
stdout_lacks '"log'
succeeds inspect --json ring
stdout_lacks '"log'

# A policy is read however it was saved, and a bad one changes nothing.
sed 's/^quorum .*/quorum nobody/' log/policy >bad.policy
refuses 4 malformed keyring set ring --log-policy bad.policy
stderr_has 'bad.policy: line 4 of the log policy: no earlier line defines nobody'
refuses 4 unreadable keyring set ring --log-policy absent.policy
absent ring.draft
{ printf '\xef\xbb\xbf# Ours.\n\n' && cat log/policy; } | sed 's/$/\r/' >windows.policy
succeeds keyring set ring --log-policy windows.policy
stderr_has '0.1.0 cannot read'
stderr_has "'spxsign log add'"
iconv -t UTF-16 log/policy >wide.policy
succeeds keyring set --json ring --log-policy wide.policy
json_is .changed false
succeeds keyring sign ring -k root.key
stderr_has "Adds the policy line: witness one $(<one/vkey)"
stderr_lacks 'http://'
succeeds trust add --yes ring
for command in 'keyring status ring' 'inspect ring' 'trust show example'; do
  # shellcheck disable=SC2086 # The words are arguments.
  succeeds $command
  stdout_has "Log policy:    log $(log_key)"
done

refuses 3 unlogged verify "${signed[@]}"
json_is length 4 --slurp
refuses 3 unlogged verify --check "${lists[@]}"
exits 3 spxsignv --json files/single
json_is .reason unlogged
refuses 3 unlogged repo verify "$archive"
refuses 3 unlogged repo verify "file:$archive" --suite stable -p ring
cp -a "$archive" mirrored
refuses 3 unlogged repo fetch "file:$archive" --suite stable -p ring --output mirrored

# The publisher is told before clients are.
before=$(files_of "$stable")
refuses 3 unlogged repo sign -k publisher.key --keyring ring --expires 60d --strict "$stable"
new_log other
refuses 3 unlogged repo sign -k publisher.key --keyring ring --expires 60d --strict --log other "$stable"
equal "$(files_of "$stable")" "$before"
sign_with publisher --keyring ring
stderr_has "the keyring's clients will refuse it: the signature has no proof"

succeeds log add log -p ring "${signed[@]}"
sign_with publisher --strict --log log
stderr_lacks warning

# A signature that lacks its proof does not stand, however much time it has left.
countersign() {
  succeeds repo sign --json -k publisher.key --keyring ring --expires 60d --openpgp-keyring "$openpgp_keyring" \
    --output countersigned "file:$archive" --suite stable "$@"
}
countersign
countersign --log log
json_is .changed true
countersign --log log
json_is .changed false

asked=$(cksum <one/requests)
mv log log.away
succeeds verify "${signed[@]}"
stdout_has "; entry $(index_in files/single.spxsig) of log example.org/log at size "
succeeds verify --check "${lists[@]}"
exits 0 spxsignv --json files/single
json_is .log.index "$(index_in files/single.spxsig)"
succeeds repo verify --json "$archive"
json_is .log.index "$(index_in "$stable/Release.spxsig")"
succeeds repo fetch "file:$archive" --suite stable -p ring --output mirrored
succeeds repo verify file:"$PWD/mirrored" --suite stable -p ring
equal "$(cksum <one/requests)" "$asked"
refuses 3 unlogged verify files/leaf-2
succeeds inspect --json files/single.spxsig
json_is '.blocks[0].evidence[0] | [.log.origin, .includes, .signers]' \
  '["example.org/log",true,["example.org/log","witness.example/one"]]'
{ cat files/leaf-2.spxsig && printf 'spxsign-evidence: 1\nType: tlog-proof\nData:\n AAAA\n\n'; } >damaged.spxsig
succeeds inspect damaged.spxsig
stdout_has "it is damaged as a log's proof"

# A policy binds its own entry. The same key under another entry passes without it, unless the keyring is named.
succeeds trust add --yes --name bare publisher.pub
succeeds verify files/leaf-2
refuses 3 unlogged verify --trust example files/leaf-2
succeeds trust remove --yes bare

# With the log gone, the keyring can still drop its policy, and a key can still be revoked.
succeeds keyring set ring --log-policy none
stderr_has 'a stolen key can be used in secret'
succeeds keyring sign ring -k root.key
succeeds verify -p ring files/leaf-2
succeeds key revoke --yes -k publisher.key -o revocation
succeeds trust update revocation
refuses 3 revoked verify files/single
