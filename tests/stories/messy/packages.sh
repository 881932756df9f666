#!/bin/bash
# An odd package that dpkg installs is signed, and verifies under the name that dpkg gave it.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs ar dpkg
make_key key
succeeds trust add key.pub --packages hello
echo 2.0 >debian-binary
tar -cf data.tar --files-from /dev/null

# start [LINE...]: a control folder, with those lines at the top of its control file.
start() {
  rm -rf control-files control.tar*
  mkdir control-files
  printf '%s\n' "$@" 'Package: HeLLo' 'Version: 1' 'Architecture: all' 'Maintainer: Tests' 'Description: tests' \
    >control-files/control
}
archive() { tar -C control-files -cf control.tar "$@"; }
pack() { rm -f odd.deb && ar rc odd.deb debian-binary control.tar* data.tar; }

installs_and_signs() {
  rm -rf root
  mkdir -p root/var/lib/dpkg
  exits 0 dpkg --root="$PWD/root" --log=/dev/null --force-not-root --force-unsafe-io --install odd.deb
  local name
  name=$(dpkg-query --admindir=root/var/lib/dpkg --show --showformat "\${Package}")
  succeeds sign -k key.key odd.deb
  succeeds verify --expect "Package=$name" odd.deb
}
passes() { pack && installs_and_signs; }

# In the control file. What looks like a comment is a field to dpkg.
for lines in '#Depends: absent' '#Package: other' '' 'Revision:' $'Note : a\r' $'Note: a\n\vPackage: other'; do
  start "$lines"
  archive .
  passes
done
start
printf '\n\n\032' >>control-files/control
archive .
passes

# In the control archive.
start
long=$(printf 'long.%.0s' {1..30})
touch "control-files/$long"
for options in --format=gnu --format=pax '--format=pax --pax-option=comment=path=other' \
  '--format=pax --pax-option=SCHILY.xattr.user.size:=1' '--absolute-names --transform=s,^,/./,'; do
  read -ra options <<<"$options"
  archive "${options[@]}" .
  passes
done
start
for arguments in '--format=v7 control' '--format=pax --pax-option=path:=./control control' 'control control' \
  "--format=pax --pax-option=size:=$(stat -c %s control-files/control) control"; do
  read -ra arguments <<<"$arguments"
  archive "${arguments[@]}"
  passes
done
for size in 1024 1100 1536; do
  archive control
  truncate -s "$size" control.tar
  passes
done
mv control.tar control.tar.gz
passes
archive control
{ gzip <control.tar && echo junk; } >control.tar.gz
rm control.tar
passes

# After the data.
echo junk >>odd.deb
installs_and_signs

# Where two readings differ, the message says so, and does not send anyone to download the file again.
start
archive control
sed -i s/HeLLo/other/ control-files/control
tar -C control-files -rf control.tar control
pack
equal "$(dpkg-deb --field odd.deb Package)" other
refuses 4 damaged sign -k key.key odd.deb
stderr_has 'can be read in two ways'
stderr_lacks download
