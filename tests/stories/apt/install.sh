#!/bin/bash
# An enrolled source works like any other, and what its release vouches for cannot be swapped.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

add_package demo 1.0
add_source demo 1.0
publish 1.0
new_client
add_source_line "$mirror"
echo "deb-src [signed-by=$openpgp_keyring] $mirror stable main" >>"$root/etc/apt/sources.list"

# A client without spxsign notices nothing.
updates_to 1.0
stderr_lacks 'W:'
equal "$(grep -c -e spxsig -e Release.keyring "$requests")" 0

# The first update after enrolment, one that finds nothing new, and one that does.
enrol "$mirror"
equal "$(candidate)" ''
updates_to 1.0
stderr_lacks 'W:'
installs 1.0
trust_in_store >store.before
: >"$requests"
updates_to 1.0
equal "$(grep -c Packages "$requests")" 0
same <(trust_in_store) store.before
publish 2.0
updates_to 2.0
installs 2.0

# Downloads need no trust store, since any user may ask for one.
mkdir -m 777 downloads
cd downloads
exits 0 apt-get download demo -o Dir::Spxsign::Store=/nonexistent/trust.db
same demo_2.0_all.deb "$archive/pool/stable/demo_2.0_all.deb"
exits 0 apt-get source --download-only demo
same demo_1.0.tar.gz "$archive/pool/stable/demo_1.0.tar.gz"
rm ./*

# apt checks each file against a digest that came from the signed release.
flip_byte "$archive/pool/stable/demo_1.0.tar.gz" 12
exits 100 apt-get source --download-only demo
absent demo_1.0.tar.gz
cd ..
publish 3.0
updates_to 3.0
flip_byte "$archive/pool/stable/demo_3.0_all.deb" -30
exits 100 apt-get install -y demo
equal "$(content_of)" 2.0
publish 4.0
CONTENT=forged add_package demo 666
write_indexes
update_fails

# Programs that use apt as a library go the same way.
/usr/bin/python3 -c 'import apt' 2>/dev/null || skip 'python3-apt is not installed'
upgrade_by_library() {
  /usr/bin/python3 -c '
import apt
cache = apt.Cache()
cache.update()
cache.open()
cache["demo"].mark_install()
cache.commit()'
}
publish 5.0
exits 0 upgrade_by_library
equal "$(content_of)" 5.0
forge
exits 1 upgrade_by_library
apt_said 'spxsign refused it'
equal "$(content_of)" 5.0
