#!/bin/bash
# docs/uploads.md works with the real Debian tools, and a maintainer's key covers their own uploads alone.
# shellcheck source=tests/stories/manual/page.sh
source "$(dirname "$0")/page.sh"
needs dpkg-buildpackage debsigs-signchanges debsign dput gpg

example() { fenced docs/uploads.md "$@" | sed "s|upload.example.org:||; s|/srv/incoming|$PWD/incoming|"; }
equal "$(grep -c '^```.' "$project/docs/uploads.md")" 5

make_key release
mkdir -p images/extra incoming
echo disk >images/disk.img
echo more >images/extra/more.img
follow "$(example sh 1)"
stdout_has 'images/extra/more.img: matches the list'
rm -r images/extra
follow "$(example sh 2)"
stdout_has 'images/disk.img: matches the list'

export GNUPGHOME=$scratch/gnupg
mkdir -m 700 "$GNUPGHOME"
at_exit 'gpgconf --kill gpg-agent'
maintainer='Tests <tests@example.org>'
gpg --batch --quiet --passphrase '' --quick-generate-key "$maintainer" ed25519 sign never 2>/dev/null

# build_upload SOURCE BINARY: SOURCE_1.0_all.changes, with the source and one package.
build_upload() (
  mkdir -p "$1/debian/source"
  cd "$1"
  echo '3.0 (native)' >debian/source/format
  printf '%s\n' "$1 (1.0) unstable; urgency=low" '' '  * First.' '' " -- $maintainer  $(date -R)" >debian/changelog
  printf '%s\n' "Source: $1" "Maintainer: $maintainer" 'Section: misc' 'Priority: optional' 'Rules-Requires-Root: no' '' \
    "Package: $2" 'Architecture: all' 'Description: tests' >debian/control
  printf '%s\n' '#!/usr/bin/make -f' 'clean build:' 'binary:' $'\tmkdir -p debian/tmp/DEBIAN' $'\tdpkg-gencontrol' \
    $'\tdpkg-deb --root-owner-group -Zgzip --build debian/tmp ..' >debian/rules
  chmod +x debian/rules
  exits 0 dpkg-buildpackage --no-sign --no-check-builddeps --changes-file="../$1_1.0_all.changes"
)

build_upload hello libhello1
make_key maintainer
example ini 1 | sed 's/method = scp/method = local/; s/= scp /= cp /' >"$HOME/.dput.cf"
follow "$(example sh 3)"
ar t incoming/libhello1_1.0_all.deb | grep -qx _gpgmaint || fail 'debsigs did not sign the package'
follow "$(example sh 4)"
equal "$(grep -c 'matches the list' "$stdout")" 4

# Without its signature nothing is uploaded.
rm incoming/* hello_1.0_all.changes.spxsig
CHANGES=hello_1.0_all.changes exits 1 dput --force example hello_1.0_all.changes
equal "$(ls incoming)" ''

# signed_as NAME FILE: a signed copy.
signed_as() { cp "$2" "$1" && succeeds sign -k maintainer.key "$1"; }

build_upload other libhello2
make_deb hello_2_all.deb sudo 2
echo text >notes.txt
succeeds sign -k maintainer.key --batch {hello,other}_1.0{.dsc,_*.buildinfo,_all.changes} notes.txt
refuses 3 scope verify notes.txt
for kinds in deb deb,tar,file; do
  succeeds trust add maintainer.pub --kinds "$kinds" --packages hello --packages 'libhello*'
  succeeds verify hello_1.0{.dsc,_*.buildinfo,_all.changes}
  succeeds verify --check hello_1.0{.dsc,_all.changes}
  for file in other_1.0{.dsc,_*.buildinfo,_all.changes}; do
    refuses 3 scope verify --check "$file"
    stderr_has 'may not sign the source package other'
  done
  # No other name gets it through, and nor does an upload of one's own that carries another's file.
  for name in hello_2.dsc upload.dsc upload.txt; do
    signed_as "$name" other_1.0.dsc
    refuses 3 scope verify --check "$name"
  done
  signed_as other_2.dsc hello_1.0.dsc
  refuses 3 scope verify other_2.dsc
  for file in other_1.0.tar.xz other_1.0.dsc hello_2_all.deb notes.txt; do
    printf '%s\n' 'Source: hello' 'Checksums-Sha256:' " $(sha256sum <"$file" | cut -c-64) $(stat -c %s "$file") $file" >text
    signed_as hello_3_source.changes text
    refuses 3 scope verify --check hello_3_source.changes
    json_is 'map(.ok)' '[true,false]' --slurp
  done
done

# An upload that is too long to be read whole has no Source that could be believed.
{ cat hello_1.0.dsc && head -c 4194304 /dev/zero && printf '\nSource: other\n'; } >text
signed_as hello_4.dsc text
refuses 3 scope verify hello_4.dsc
