#!/bin/bash
# A signer works with each family of algorithms, reprepro, the countersigning service and systemd.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../apt/client.sh"
# shellcheck source=tests/stories/serve/common.sh
source "$project/tests/stories/serve/common.sh"
needs reprepro systemd-analyze systemd-socket-activate

make_deb demo_1.0_all.deb demo 1.0
algorithms=(SPHINCS-256 SLH-DSA-SHA2-256f SPHINCS+-SHAKE-128f-q10)
! spxsign params list | grep -c Haraka >/dev/null || algorithms+=(SPHINCS+-SHA2-128f-simple)
for algorithm in "${algorithms[@]}"; do
  rm -f signer.*
  make_key signer -a "$algorithm" --experimental
  succeeds sign -k "$(via --packages demo)" --batch demo_1.0_all.deb
  succeeds verify -p signer.pub --experimental demo_1.0_all.deb
done
rm signer.*
quick_key signer

# The conversation that is kept as a fixture still gets the same answer, but for its time and its signature.
cp "$project"/tests/fixtures/imported.key .
exits 0 spxsign serve --stdio -k imported.key --packages hello < <(zcat "$project/tests/fixtures/served.call.gz")
outline() { grep -av -e '^ ' -e '^Created: ' -e '^spxsign-serve/1 wait'; }
equal "$(outline <"$stdout")" "$(zcat "$project/tests/fixtures/served.answer.gz" | outline)"

mkdir -p "$archive/conf"
cp "$project/contrib/reprepro-sign" "$archive/conf"
printf '%s\n' 'Origin: Example' 'Codename: stable' "Architectures: $(dpkg --print-architecture)" 'Components: main' \
  'SignWith: ! reprepro-sign' >"$archive/conf/distributions"
SPXSIGN_KEY="exec:spxsign serve --stdio -k $PWD/signer.key --suites stable" SPXSIGN_OPTIONS='--expires 14d' \
  exits 0 reprepro --basedir "$archive" includedeb stable demo_1.0_all.deb
TRUSTED=signer.pub enrolled_client
updates_to 1.0

# The first caller has systemd start the signer. A second run of the countersigner finds its signature standing.
systemd-socket-activate -l "$PWD/passed.sock" "$SPXSIGN" serve -k signer.key --journal journal &>passed.log &
signer=$!
at_exit "kill $signer 2>/dev/null"
eventually grep -q Listening passed.log
echo "$mirror --suite stable --openpgp-keyring $openpgp_keyring --output signatures --max-age 1d" >countersign.conf
for _ in 1 2; do exits 0 "$project/integration/countersign" countersign.conf unix:passed.sock; done
stdout_has 'had signed'
equal "$(lines journal)" 1
succeeds repo verify "$mirror" --suite stable --signatures "file://$PWD/signatures" -p signer.pub
stop_signer
present passed.sock
# shellcheck disable=SC2016
exits 2 sh -c 'LISTEN_PID=$$ LISTEN_FDS=1 exec spxsign serve -k signer.key 3<journal'
stderr_has 'something other than one listening socket'

mkdir units
cp "$project/integration/spxsign-serve.socket" units
sed "s|@bindir@|$scratch/bin|" "$project/integration/spxsign-serve.service.in" >units/spxsign-serve.service
exits 0 systemd-analyze verify --man=no units/*
stderr_lacks spxsign-serve
exits 0 systemd-analyze security --offline=yes --threshold=10 units/spxsign-serve.service
