#!/bin/bash
# verify --check follows a signed list to the files in it.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
succeeds trust add key.pub
mkdir -p release/sub
cd release
make_deb hello_1_all.deb hello 1
echo notes >sub/notes.txt
# signed LIST: takes it from standard input.
signed() { cat >"$1" && succeeds sign -k "$scratch/work/key.key" "$1"; }
# listed TOOL FILE...: lines of a Debian checksum field.
listed() { for file in "${@:2}"; do echo " $("$1" <"$file" | cut -d' ' -f1) $(stat -c %s "$file") $file"; done; }

sha256sum hello_1_all.deb sub/notes.txt | signed SHA256SUMS
sha512sum hello_1_all.deb sub/notes.txt | signed SHA512SUMS
tar -czf hello_1.tar.gz sub
signed hello_1.dsc <<END
Format: 3.0 (native)
Source: hello
Checksums-Sha1:
$(listed sha1sum hello_1.tar.gz)
Checksums-Sha256:
$(listed sha256sum hello_1.tar.gz)
Files:
$(listed md5sum hello_1.tar.gz)
END
signed hello_1_all.changes <<END
-----BEGIN PGP SIGNED MESSAGE-----
Hash: SHA512

Format: 1.8
Changes:
 hello (1) unstable; urgency=low
 .
   * First.
Checksums-Sha256:
$(listed sha256sum hello_1.dsc hello_1_all.deb)
Files:
$(listed md5sum hello_1.dsc hello_1_all.deb | sed 's/ [^ ]*$/ misc optional&/')

-----BEGIN PGP SIGNATURE-----

AAAA
-----END PGP SIGNATURE-----
END

# Paths start from the list's folder.
cd ..
succeeds verify --check release/{SHA256SUMS,SHA512SUMS,hello_1.dsc,hello_1_all.changes} --json
json_is 'map(select(.list) | .file | ltrimstr("release/")) | join(" ")' \
  'hello_1_all.deb sub/notes.txt hello_1_all.deb sub/notes.txt hello_1.tar.gz hello_1.dsc hello_1_all.deb' --slurp
cd release

flip_byte sub/notes.txt 0
succeeds verify SHA256SUMS
for list in SHA256SUMS SHA512SUMS; do
  refuses 1 altered verify --check "$list"
  stderr_has 'sub/notes.txt: contents do not match'
done
rm sub/notes.txt
refuses 4 unreadable verify --check SHA256SUMS
flip_byte hello_1.tar.gz 20
refuses 1 altered verify --check hello_1.dsc

# A list that was made to fit fails itself, and nothing in it is looked at.
sha256sum hello_1_all.deb >SHA256SUMS
refuses 1 altered verify --check SHA256SUMS
json_is .file SHA256SUMS

# Even a trusted list must check something, strongly, and stay in its folder.
digest=$(sha256sum <../key.pub | cut -c-64)
ln -s ../key.pub link
mkfifo pipe
for text in '' '# nothing' "$(md5sum hello_1.dsc)" "$(sha1sum hello_1.dsc)" "$digest  ../key.pub" \
  "$digest  $scratch/work/key.pub" \
  "$(sha256sum hello_1.dsc && echo "$digest  hello_1.dsc")" \
  "$(cat hello_1.dsc && listed md5sum hello_1_all.deb)"; do
  signed LIST <<<"$text"
  refuses 4 malformed verify --check LIST
done
for name in link pipe sub; do
  signed LIST <<<"$digest  $name"
  refuses 4 unreadable verify --check LIST
done

# A key for plain files cannot vouch for a package by way of a list.
sha256sum hello_1.dsc hello_1_all.deb | signed SHA256SUMS
succeeds trust add ../key.pub --kinds file
refuses 3 scope verify --check SHA256SUMS
json_is 'map(.ok)' '[true,true,false]' --slurp
succeeds trust add ../key.pub --kinds file,deb --packages 'hel*'
succeeds verify --check SHA256SUMS
succeeds trust add ../key.pub --kinds file,deb --packages other
refuses 3 scope verify --check SHA256SUMS
