# shellcheck shell=bash
# What the checks of the packages share: a throwaway Debian system with the tests in /tests. Needs root.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

# new_system FOLDER BASE: puts FOLDER's packages there as /spxsign.deb, /spxsign-client.deb and /spxsign-pkcs11.deb.
# BASE is a tar file of a Debian system, or a suite for debootstrap (from $MIRROR, if that is set).
new_system() {
  root=$(mktemp -d)
  trap 'echo "FAILED; the chroot is kept in $root" >&2' EXIT
  chmod 755 "$root"
  if [[ -f $2 ]]; then
    tar -C "$root" -xf "$2"
  else
    debootstrap --variant=minbase "$2" "$root" ${MIRROR:+"$MIRROR"}
  fi
  cp /etc/hosts /etc/resolv.conf "$root/etc"
  echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/throwaway"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
  cp -r "$project/packaging/debian/tests" "$root/tests"
  local package version
  version=$(dpkg-parsechangelog -l "$project/packaging/debian/changelog" -S Version)
  for package in spxsign spxsign-client spxsign-pkcs11; do
    install -m 644 "$1/${package}_${version}_"*.deb "$root/$package.deb"
  done
  inside apt-get update
}

inside() {
  chroot "$root" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root DEBIAN_FRONTEND=noninteractive "$@"
}

install_inside() { inside apt-get install -y --no-install-recommends "$@"; }

# run_tests NAME...: of packaging/debian/tests. Then the system is thrown away.
run_tests() {
  local test
  for test; do
    inside AUTOPKGTEST_TMP="$(inside mktemp -d)" "/tests/$test"
    echo "PASSED: $test"
  done
  trap - EXIT
  rm -rf --one-file-system "$root"
}
