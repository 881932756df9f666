#!/bin/bash
# Beside an enrolled source, the gate lets through what an ordinary machine installs from elsewhere.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

# bare_deb FILE NAME VERSION ARCHITECTURE [FIELD]: a package with no files.
bare_deb() {
  mkdir -p tree/DEBIAN "$(dirname "$1")"
  printf '%s\n' "Package: $2" "Version: $3" "Architecture: $4" 'Maintainer: Tests <tests@example.org>' \
    'Description: a package for tests' "${@:5}" >tree/DEBIAN/control
  dpkg-deb --root-owner-group -Zgzip --build tree "$1" >/dev/null
}
installed() { dpkg-query --admindir="$root/var/lib/dpkg" -W -f '${Package}:${Architecture}\n' | LC_ALL=C sort | xargs; }

native=$(dpkg --print-architecture)
bare_deb www/flat/a.deb libtwin 1:1.0~rc+b1 "$native" 'Multi-Arch: same'
bare_deb www/flat/b.deb libtwin 1:1.0~rc+b1 sparc 'Multi-Arch: same'
bare_deb www/flat/c.deb c++ 0:2 sparc 'Multi-Arch: foreign'
bare_deb 'on disk/d.deb' disk 1 all
bare_deb loose.deb loose 1 all
(cd www/flat && apt-ftparchive packages . | sed 's/$/\r/' >Packages && xz Packages)
(cd 'on disk' && apt-ftparchive packages . >Packages)

publish 1.0
enrolled_client
dpkg --root="$root" --add-architecture sparc
configure "APT::Architectures { \"$native\"; \"sparc\"; }; Acquire::GzipIndexes \"true\";"
add_source_line "${mirror%/*}/flat" trusted=yes ./
add_source_line "file:$PWD/on%20disk" trusted=yes /
updates_to 1.0

# All in one run: two architectures, epochs, compressed lists with CRs, a file: source and a local file.
exits 0 apt-get install -y demo libtwin libtwin:sparc c++:sparc disk ./loose.deb
equal "$(installed)" "$(printf '%s\n' c++:sparc demo:all disk:all "libtwin:$native" libtwin:sparc loose:all | LC_ALL=C sort | xargs)"
exits 0 apt-get purge -y libtwin:sparc c++:sparc disk loose
equal "$(installed)" "demo:all libtwin:$native"
