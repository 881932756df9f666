#!/bin/bash
# -k unix: and -k exec: sign whatever -k signs for publication, and nothing that needs the key itself.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/serve/common.sh
source "$project/tests/stories/serve/common.sh"
needs faketime

quick_key signer
make_deb hello_1.0_all.deb hello 1.0
mkdir tree
for name in a b c; do echo "$name" >"tree/$name"; done
(umask 0 && exec spxsign serve -k signer.key --socket wide.sock >wide.log) &
at_exit "kill $! && wait $!"
eventually grep -q 'no journal is kept' wide.log
equal "$(stat -c %a wide.sock)" 600
start_signer main -k signer.key --journal journal

for key in unix:main.sock "$(via --journal journal)"; do
  rm -f ./*.spxsig tree/*.spxsig tree/SUMS
  succeeds sign -k "$key" --expires 7d --comment 'one two' hello_1.0_all.deb tree/a
  succeeds verify -p signer.pub --expect Package=hello --expect 'Comment=one two' hello_1.0_all.deb
  refuses 3 expired verify -p signer.pub --at 8d tree/a
  succeeds sign -k "$key" --batch tree/{a,b,c}
  succeeds verify -p signer.pub --expect Leaves=3 tree/{a,b,c}
  succeeds sign -k "$key" --list tree/SUMS tree
  succeeds verify -p signer.pub --check tree/SUMS
  succeeds sign -k "$key" --name b -o tree/b.spxsig - <tree/b
  succeeds verify -p signer.pub tree/b

  # Releases: an ordinary one, one without a date in a deeper folder, and a flat one.
  bare_release repo/dists/stable 'Suite: stable' "$today"
  bare_release repo/dists/old/updates 'Suite: old'
  bare_release flat "$today"
  succeeds repo sign -k "$key" --expires 7d repo flat
  succeeds repo verify -p signer.pub repo flat
  grep -qa '^X-Paths: old/updates$' repo/dists/old/updates/Release.spxsig || fail 'the path is not signed'
done

# The journal has a line for each, with the kernel's word on who asked.
equal "$(lines journal)" 20
equal "$(stat -c %a journal)" 600
IFS=$'\t' read -r when who kind name digest identity expires key <journal
[[ $when == "$(date -u +%Y)"-*Z && $who == "uid=$UID pid="[0-9]* && $expires == *Z ]] || fail "$(head -1 journal)"
equal "$kind $digest  $name" "deb $(sha256sum hello_1.0_all.deb)"
equal "$identity $key" "hello 1.0 all $(fingerprint signer)"
equal "$(awk -F'\t' '$3 == "release" { print $6 }' journal | sort -u | paste -sd,)" '.,old/updates old,stable'
# No name can forge a line or steer a terminal, and the journal may be rotated.
mv journal journal.1
succeeds sign -k unix:main.sock --name $'x\tdeb\e[2J%' tree/a
equal "$(cut -f4 journal)" 'x%09deb%1B[2J%25'

# A release without a date keeps the one that it was first signed with, whatever the signer's clock says.
if ! is_sanitized; then
  first=$(grep -a '^Date: ' repo/dists/old/updates/Release.spxsig)
  succeeds repo sign -k 'exec:faketime -f +1h spxsign serve --stdio -k signer.key' --expires 7d repo/dists/old/updates
  equal "$(grep -a '^Date: ' repo/dists/old/updates/Release.spxsig)" "$first"
fi

# One key here and one there. The command gets neither the other key nor its passphrase.
echo secret >pass
succeeds keygen second -a SLH-DSA-SHA2-128f --passphrase-file pass
spy='exec:env >seen; cat <&5 >>seen; spxsign serve --stdio -k signer.key'
for passphrase in --passphrase-fd=5 --passphrase-file=/dev/fd/5; do
  rm -f seen
  SECOND=$(<second.key) succeeds repo sign -k env:SECOND -k "$spy" "$passphrase" --expires 7d flat 5<pass
  grep -q ^PATH= seen || fail 'the command did not run'
  ! grep -e secret -e SECOND seen || fail 'a secret reached the command'
done
for key in signer second; do succeeds repo verify -p "$key.pub" flat; done

# The passphrase is needed once, and a signer may stand in front of another.
start_signer locked -k second.key --passphrase-file pass
succeeds sign -k 'exec:spxsign serve --stdio -k unix:locked.sock' --batch tree/{a,b}
succeeds verify -p second.pub tree/{a,b}
refuses 4 passphrase sign -k 'exec:spxsign serve --stdio -k second.key --no-passphrase' tree/a
equal "$(grep -c ^error: "$stderr")" 1
for source in '-k /dev/stdin' '-p second.pub --share -' '-k second.key --passphrase-'{'fd 0','fd 4 4<&0','file /dev/std'{in,out}}; do
  refuses 4 unreadable sign -k "exec:spxsign serve --stdio $source" tree/a
  stderr_has "standard input is the caller's"
done

# A signer gives out its public key.
succeeds key public unix:locked.sock -o served.pub
cmp served.pub second.pub
succeeds key export --public "$(via)" -o served.pem
spxsign -q key export signer.pub | cmp - served.pem

# The largest signatures fit, as do those of a set that is counted and has a tree.
for algorithm in SLH-DSA-SHA2-256f $(spxsign params list | grep -o Gravity-SPHINCS-S); do
  make_key "$algorithm" -a "$algorithm" --experimental
  succeeds sign -k "exec:spxsign serve --stdio -k $algorithm.key --kinds file" tree/a
  succeeds verify -p "$algorithm.pub" --experimental tree/a
  [[ $algorithm != Gravity* ]] || equal "$(grep ^Uses "$algorithm.key.uses")" 'Uses: 1'
done

# A socket is removed at the end, taken over after a kill, and never taken from a live signer or a file.
refuses 4 exists serve -k signer.key --socket locked.sock
refuses 4 exists serve -k signer.key --socket pass
stop_signer
absent locked.sock
start_signer killed -k signer.key
kill -KILL "$signer"
wait "$signer" 2>/dev/null || true
refuses 4 unreadable sign -k unix:killed.sock tree/a
stderr_has 'unix:killed.sock: cannot connect'
start_signer killed -k signer.key
succeeds sign -k unix:killed.sock tree/a
refuses 2 usage serve -k signer.key
refuses 2 usage serve -k signer.key --socket "$(printf %0108d 0)"
refuses 2 usage serve -k signer.key --socket other.sock --journal signer.key
refuses 2 usage serve -k second.key --passphrase-file pass --socket other.sock --journal pass
absent other.sock

# Where the key itself is needed, the command is not even started.
trap_key='exec:touch started'
succeeds request create -p signer.pub -o request tree/a
succeeds keyring init ring --root signer.pub --name ring --expires 1y
refuses 2 usage keyring sign ring -k "$trap_key"
refuses 2 usage key revoke -k "$trap_key" -o revocation
refuses 2 usage request sign -k "$trap_key" -o response --yes request
stderr_has 'exec: names a signer, which signs only files and releases'
refuses 2 usage ceremony reshare -k "$trap_key" --threshold 2 --shares 2 -o shares --yes
refuses 2 usage key passwd "$trap_key"
stderr_has 'does not give out the secret key'
refuses 2 usage sign -k unix:main.sock --deterministic tree/a
refuses 2 usage sign -k unix:main.sock --counter uses tree/a
# A command counts only on the command line, and a key file of such a name is still a key file.
echo "$trap_key" >pointer
refuses 4 malformed sign -k pointer tree/a
KEY=$trap_key refuses 4 malformed sign -k env:KEY tree/a
cp signer.key "$trap_key"
succeeds sign -k "$trap_key" tree/a
succeeds key public "$trap_key" -o again.pub
absent started

# A command that dies, talks or hangs.
rm tree/a.spxsig
refuses 4 unreadable sign -k 'exec:exit 9' tree/a
stderr_has "the signer's command ended with status 9 before it answered"
refuses 4 malformed sign -k 'exec:echo Welcome to the farm; spxsign serve --stdio -k signer.key' tree/a
stderr_has 'the signer sent "Welcome to the farm"'
if ! is_sanitized; then
  exits 4 faketime -f '+0 x200' spxsign sign -k 'exec:cat >/dev/null' tree/a
  stderr_has 'the signer was silent or too slow for'
fi
# An answer that was changed on its way is not written.
refuses 1 invalid sign -k 'exec:spxsign serve --stdio -k signer.key | sed -u "s/^Created: 2/Created: 3/"' tree/a
absent tree/a.spxsig
