#!/bin/bash
# Keys, ceremonies, keyrings and signatures work on a real exFAT file system through FUSE, as on a USB stick.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs losetup mkfs.exfat mount.exfat-fuse

truncate -s 16M image
exits 0 mkfs.exfat image
mkdir stick
device=$(losetup --find --show image) || skip 'needs a loop device, and so root'
at_exit "umount $PWD/stick; losetup --detach $device"
mount.exfat-fuse "$device" stick >/dev/null 2>&1 || skip 'FUSE cannot be used here'

quick=(-a SLH-DSA-SHA2-128f)
make_key stick/online "${quick[@]}"
cp stick/online.key saved.key
# Names differ in case only for us, not for exFAT.
refuses 4 exists keygen stick/ONLINE --no-passphrase "${quick[@]}"
same stick/online.key saved.key

succeeds ceremony new root "${quick[@]}" --threshold 2 --shares 2 --output stick/root --yes
succeeds ceremony verify -p stick/root/root.pub stick/root/root.transcript.txt
succeeds ceremony recover -p stick/root/root.pub --share stick/root/root.share-1.txt \
  --share stick/root/root.share-2.txt -o stick/root.key --no-passphrase
succeeds keyring init stick/ring --name example --root stick/root/root.pub
succeeds keyring add stick/ring stick/online.pub
succeeds keyring sign stick/ring -k stick/root.key --yes

seq 12 | split -l 1 - stick/file-
succeeds sign -k stick/online.key --batch stick/file-*
succeeds verify -p stick/ring stick/file-??
equal "$(find stick -name '.spxsign*' -o -type f -empty)" ''
