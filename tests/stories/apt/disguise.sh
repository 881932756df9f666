#!/bin/bash
# apt repeats an index's fields to the gate unescaped. No choice of them hides the file that dpkg will get.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
cache=$root/var/cache/apt/archives
other=${mirror%/*}/other

# offer PACKAGE VERSION FILENAME: makes that file the only package of $archive, under those fields.
offer() {
  local index
  index=$(suite_folder)/main/binary-all/Packages
  rm -rf "$(suite_folder)/main"
  mkdir -p "$(dirname "$index")" "$archive/pool"
  cp "$1" "$archive/$3"
  printf '%s\n' 'Package: demo' "Version: $2" 'Architecture: all' "Filename: $3" "Size: $(stat -c %s "$1")" \
    "SHA256: $(sha256sum <"$1" | cut -c-64)" >"$index"
  write_release
  sign_openpgp
}

publish 1.0
save good
cp "$archive/pool/stable/demo_1.0_all.deb" genuine.deb
CONTENT=forged make_deb forged.deb demo 1.0

# A plain duplicate brings lists that must not count. Their version shifts the words of apt's line, or their
# file name breaks the line, or leaves the download in partial/.
enrolled_client
sed 's/spx+//' "$root/etc/apt/sources.list" | cat - "$root/etc/apt/sources.list" >sources.list
cp sources.list "$root/etc/apt"
offer forged.deb '666 all none /x' pool/e.deb
updates_to '666 all none /x'
install_refused 'can be read in more than one way'
offer forged.deb 666 $'pool/e.deb\n\tx'
updates_to 666
install_refused partial/demo_666_all.deb
offer forged.deb 666 'pool/e.deb **REMOVE**'
updates_to 666
install_refused 'a release that spxsign has not accepted'

# Lists that were healed after apt had read them do not vouch for what it downloaded meanwhile.
offer forged.deb 666 pool/e.deb
updates_to 666
cp -a "$lists" lists.forged
restore good
enrolled_client
updates_to 1.0
mv "$lists" lists.good
cp -a lists.forged "$lists"
offer forged.deb 666 pool/e.deb
install_refused "of any of apt's sources" demo -o "DPkg::Pre-Invoke::=rm -r $lists; cp -a $PWD/lists.good $lists"

# Another source, listed first, offers the enrolled name and version. One run leaves the genuine bytes in
# partial/, and the next names other bytes in a way that ends in a well-formed line.
restore good
new_client
add_source_line "$other"
add_source_line "$mirror"
enrol "$mirror"
succeeds apt policy --require-all
archive=$PWD/www/other offer genuine.deb 1.0 $'pool/e.deb\n\tx'
updates_to 1.0
installs 1.0
present "$cache/partial/demo_1.0_all.deb"
archive=$PWD/www/other offer forged.deb 1.0 $'pool/e.deb\n a b c d e f g h **REMOVE**'
updates_to 1.0
install_refused 'with the line feed in its name'
exits 0 apt-get clean

# Each package that passes has a reason.
gate_passes() {
  exits 0 apt-get install -y --reinstall --allow-downgrades -o Debug::RunScripts=true "${@:2}"
  apt_said "passes, since $1"
}
archive=$PWD/www/other build 1.0 tool
updates_to 1.0
gate_passes 'an enrolled source signed it' demo
succeeds apt policy --no-require-all
gate_passes 'a source that is not enrolled lists it' tool
make_deb "$cache/tool_0.9_all.deb" tool 0.9
gate_passes 'it is a local file' "$cache/tool_0.9_all.deb"
make_deb tool_0.8_all.deb tool 0.8
succeeds sign -k publisher.key tool_0.8_all.deb
gate_passes 'its signature holds' ./tool_0.8_all.deb

# A source that has lost its enrolment stays refused, even if that was the only one.
mv "$root/etc/spxsign" enrolments
install_refused 'is not enrolled'
refuses 3 unknown apt status
sed -i 's/spx+//' "$root/etc/apt/sources.list"
gate_passes 'no source is enrolled' demo
