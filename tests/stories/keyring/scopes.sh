#!/usr/bin/env bash
# A key that may sign libfoo* cannot get sudo accepted, and one signer twice is not two.
# shellcheck source=tests/stories/keyring/common.sh
source "$(dirname "$0")/common.sh"

make_vendor --packages 'libfoo*' --kinds deb,tar,file
succeeds trust add vendor.keyring
make_deb libfoo1_1_all.deb libfoo1 1
make_deb sudo_1_all.deb sudo 1
succeeds sign -k online.key libfoo1_1_all.deb sudo_1_all.deb
succeeds verify libfoo1_1_all.deb
refuses 3 scope verify sudo_1_all.deb

# Not under another name, where the contents still show a package.
for name in libfoo1_2_all.deb notes.txt libfoo.tar; do
  cp sudo_1_all.deb "$name"
  succeeds sign -k online.key "$name"
  refuses 3 scope verify "$name"
done

# Not through a checksum list.
sha256sum libfoo1_1_all.deb sudo_1_all.deb notes.txt >SHA256SUMS
succeeds sign -k online.key SHA256SUMS
refuses 3 scope verify --check SHA256SUMS
json_is 'map(.ok)' '[true,true,false,false]' --slurp

# The local scope narrows the keyring's further.
succeeds trust add vendor.keyring --kinds tar
refuses 3 scope verify libfoo1_1_all.deb
succeeds trust add vendor.keyring --kinds deb,file

# Two signers for packages: neither a repeated block nor a list with one signer will do.
make_keys second
succeeds keyring add vendor.keyring second.pub
succeeds keyring set vendor.keyring --signers deb=2
approve vendor.keyring a b
succeeds trust update vendor.keyring
succeeds sign -k online.key --comment again -o again.spxsig libfoo1_1_all.deb
cat again.spxsig >>libfoo1_1_all.deb.spxsig
refuses 3 threshold verify libfoo1_1_all.deb
sha256sum libfoo1_1_all.deb >SHA256SUMS
succeeds sign -k online.key SHA256SUMS
refuses 3 threshold verify --check SHA256SUMS
succeeds sign -k second.key --append libfoo1_1_all.deb SHA256SUMS
succeeds --json verify libfoo1_1_all.deb
json_is '.signers | length' 2
succeeds verify --check SHA256SUMS
