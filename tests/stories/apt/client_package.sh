#!/bin/bash
# The package's configuration and scripts, around a stand-in for the programs, under real apt and dpkg.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

config=$root/etc/apt/apt.conf.d/50spxsign
# make_client [COMMAND]: its preinst ends with the command.
make_client() {
  local tree=$scratch/client script
  mkdir -p "$tree"/{DEBIAN,etc/apt/apt.conf.d} "$archive/pool/stable"
  printf '%s\n' 'Package: spxsign-client' 'Version: 1' 'Architecture: all' 'Maintainer: Tests <tests@example.org>' \
    'Description: a stand-in' >"$tree/DEBIAN/control"
  for script in preinst prerm postrm; do install "$project/packaging/debian/spxsign-client.$script" "$tree/DEBIAN/$script"; done
  echo "${1:-}" >>"$tree/DEBIAN/preinst"
  echo /etc/apt/apt.conf.d/50spxsign >"$tree/DEBIAN/conffiles"
  sed "s,@program@,$SPXSIGN_APT,g" "$project/src/tool/apt/50spxsign.in" | tee packaged >"$tree/etc/apt/apt.conf.d/50spxsign"
  dpkg-deb --root-owner-group -Zgzip --build "$tree" "$archive/pool/stable" >/dev/null
}

# This machine was enrolled by a copy of spxsign that came in no package. A failed move leaves it as it was.
make_client false
publish 1.0
enrolled_client
configure 'DPkg::Options:: "--force-script-chrootless";'
cp "$config" by-hand
updates_to 1.0
exits 100 apt-get install -y spxsign-client
same "$config" by-hand

# No question is asked. With its input closed, dpkg would fail at one.
make_client
publish 2.0
exits 0 apt-get clean
updates_to 2.0
exits 0 apt-get install -y spxsign-client
same "$config" packaged
# In place of the real package's link in /usr/lib/apt/methods.
configure "Dir::Bin::Methods::spx+http \"$SPXSIGN_APT\";"

exits 0 apt-mark auto spxsign-client
installs 2.0
exits 0 apt-mark auto demo
exits 0 apt-get autoremove -y
equal "$(dpkg-query --root="$root" -Wf '${Package} ${db:Status-Status}\n')" 'spxsign-client installed'

# Removed on purpose, it names the way back, which needs no transport and survives a failed update.
exits 0 apt-get remove -y spxsign-client
read -ra way_back <<<"$(grep -A1 '^ *apt-get install' "$stderr" | tr -d '\\\n')"
exits 0 apt-get clean
configure 'Dir::Bin::Methods::spx+http "/nonexistent";'
exits 100 apt-get update
exits 100 apt-get install -y spxsign-client
exits 0 "${way_back[@]}" -y
equal "$(dpkg-query --root="$root" -Wf '${db:Status-Status}' spxsign-client)" installed
