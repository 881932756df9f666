#!/bin/bash
# A release team follows docs/ceremony.md to the letter, at a terminal, on a machine with no network, and real
# apt takes the result. /media and /dev/shm are this story's own.
if [[ ${1:-} != --isolated ]]; then
  isolation=(--net --mount)
  ((EUID == 0)) || isolation+=(--map-root-user)
  if ! unshare "${isolation[@]}" ip link set lo up; then
    echo 'skipped: needs ip, and network and mount namespaces'
    exit 77
  fi
  exec unshare "${isolation[@]}" bash "$0" --isolated
fi
ip link set lo up
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/stories/apt/client.sh
source "$here/../apt/client.sh"
needs pdftotext
/usr/bin/python3 -c 'import pexpect' || skip 'python3-pexpect is not installed'
[[ $project/$SPXSIGN/$scratch != */@(media|dev/shm)/* ]] || skip 'the story would hide its own files'

mount -t tmpfs sticks /media
mount -t tmpfs memory /dev/shm
mkdir /media/{transfer,release-manager,holder-{1,2,3,4,6}} machines homes paper download
ln -s /dev/shm machines/offline
ln -s "$PWD/www" machines/online
ln -s "$PWD/download" machines/client
printf '#!/bin/sh\ncp -- "$@" %q\n' "$PWD/paper" >"$scratch/bin/lp"
chmod +x "$scratch/bin/lp"

runbook() { /usr/bin/python3 -B "$here/runbook.py" "$project/docs/ceremony.md" "$@"; }
# follow HEADING [SHEET...]
follow() {
  exits 0 runbook "$@"
  echo "$1" >>followed
}

follow Rehearse
stdout_has 'give this rehearsal key'
stdout_lacks 'network interface is up ('
stdout_lacks 'on a disk'

follow 'Make the keys' paper/root-5.share-{2,4,5}.pdf
stdout_has 'these 3 shares give key'
stdout_lacks MS13
equal "$(ls /dev/shm)" ''
exits 1 grep -rlE -e 'MS13[0-9A-Z]{70}' -e '\(MS13\)' -e spxsign-secret-key /media/transfer

follow 'Sign the keyring' paper/root-5.share-{1,3,5}.pdf
stdout_has 'accepted by the operator'
witnessed=$(sed -n 's/.*is complete, with the fingerprint \([0-9a-f]*\).*/\1/p' "$stdout")
ring=/media/transfer/archive.keyring
absent $ring.draft

build 1.0
follow 'Sign a release'
equal "$(grep -Eo '([0-9a-f]{4}-){4}[0-9a-f]{4}' "$stdout" | uniq -c | awk '{print $1}')" 3
stdout_has '| Origin: Example'

new_client
configure 'APT::Sandbox::User "root";'
add_source_line "$mirror"
cp $ring download/
FINGERPRINT=$witnessed URI=$mirror follow 'Enrol a client'
installs 1.0
save signed
forge
update_refused altered
restore signed

follow 'Test a share' paper/root-5.share-4.pdf
stdout_has 'share 4 of set'

mkdir old-paper
mv paper/* old-paper/
follow 'Make a new set of shares' old-paper/root-5.share-{1,2,3}.pdf paper/root-5.share-{3,4,5}.pdf
stdout_has 'stay valid'

mv /media/holder-2/root-2.key found.key
follow 'Replace a lost root' paper/root-5.share-{1,2,4}.pdf
build 2.0
follow 'Sign a release'
updates_to 2.0
installs 2.0
succeeds trust show example
stdout_has "$(fingerprint /media/transfer/root-6 | cut -c-16)"

# Whoever finds the lost stick, even with its passphrase, no longer counts.
cp $ring later.keyring
succeeds keyring renew later.keyring --expires 2y
SECRET='a passphrase that only its holder knows' fails 3 keyring sign later.keyring -k found.key --yes --passphrase-env SECRET

follow 'Back up a key file' paper/release.share-{3,1}.pdf
equal "$(grep '^Key:' /media/release-manager/restored.key)" "$(grep '^Key:' /media/transfer/release.pub)"

equal "$(sort -u followed)" "$(runbook | sort)"
