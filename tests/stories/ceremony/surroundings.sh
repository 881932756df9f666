#!/bin/bash
# A ceremony warns of a network interface, of swap and of a disk, and only when they are there.
if [[ ${1:-} != --isolated ]]; then
  if ! unshare --net --mount --map-root-user ip link add first type veth peer name second; then
    echo 'skipped: needs ip, and namespaces with virtual network interfaces'
    exit 77
  fi
  exec unshare --net --mount --map-root-user bash "$0" --isolated
fi
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

mkdir memory
mount -t tmpfs memory memory
at_exit "umount $PWD/memory"
echo 'Filename Type Size Used Priority' >swaps
mount --bind swaps /proc/swaps
ip link set lo up
ip link add first type veth peer name second
hold() { succeeds ceremony new "$1" --output "$2" -a SLH-DSA-SHA2-128f --threshold 2 --shares 3 --sheets none --yes; }

hold quiet memory
stderr_lacks 'warning'

ip link set first up
echo '/swapfile file 1024 0 -2' >>swaps
hold exposed .
stderr_has 'a network interface is up (first)'
stderr_has 'swap is on'
[[ $(stat -f -c %T .) == tmpfs ]] || stderr_has 'the folder is on a disk'
grep -q '^Step: .* warning: swap is on' exposed.transcript.txt || fail 'the transcript leaves the warning out'
