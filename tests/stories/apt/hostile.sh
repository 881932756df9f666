#!/bin/bash
# Generated hostile indexes, sources and mirrors never get forged content installed, and never leave a machine
# held back in silence. For a longer run: hostile.sh FIRST_SEED COUNT. A count of 1 shows all that a failure did.
generator=$(realpath "$(dirname "$0")/hostile.py")
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

# Uncompressed packages all have one size, so that apt takes the genuine and the forged for one version.
add_package() {
  mkdir -p "$archive/pool/stable"
  rm -f "$archive"/pool/stable/*.deb
  make_deb "$archive/pool/stable/$1_$2_all.deb" "$1" "$2" -Znone
}

mkdir scene
publish 1.0
cp -a "$archive" scene/first
publish 2.0
cp -a "$archive" scene/second
CONTENT=forged make_deb scene/forged.deb demo 2.0 -Znone
succeeds sign -k publisher.key -o scene/demo.spxsig "$archive/pool/stable/demo_2.0_all.deb"
new_client
succeeds trust add --yes --name example publisher.pub

export root last_date
/usr/bin/python3 "$generator" "${1:-1}" "${2:-12}"
