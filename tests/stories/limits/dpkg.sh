#!/bin/bash
# A key that may sign only the package hello cannot get another past its scope by a package that dpkg reads
# otherwise than a plain reader would. Each case first shows what dpkg makes of it.
# shellcheck source=tests/stories/limits/caps.sh
source "$(dirname "$0")/caps.sh"
succeeds trust remove key
succeeds trust add key.pub --packages hello

# two_faced WHAT_DPKG_SEES
two_faced() {
  pack trick.deb control.tar
  equal "$(dpkg-deb --show trick.deb 2>/dev/null | xargs)" "$1"
  refuses 4 damaged sign -k key.key trick.deb
  lie_about trick.deb
  refuses 4 damaged verify trick.deb
}

control_of hello >control
tar -cf control.tar control
pack plain.deb control.tar
lie_about plain.deb
succeeds verify plain.deb

control_of other >control
tar -cf control.tar control
pack other.deb control.tar
lie_about other.deb
refuses 3 scope verify other.deb
head -c 1024 control.tar >other-entry

# Ctrl-Z ends a line, and a vertical tab continues one.
{ printf 'Note: a\032Package: other\nMore: b\n\v' && control_of hello; } >control
tar -cf control.tar control
two_faced 'other 1'

{ control_of hello && echo 'Revision: 9'; } >control
tar -cf control.tar control
two_faced 'hello 1-9'

# GNU tar takes a file whose name ends in a slash for a folder, and its data for further entries.
control_of hello >control
tar -cf control.tar control other-entry --transform 's|other-entry|./|'
two_faced 'other 1'
