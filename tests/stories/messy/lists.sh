#!/bin/bash
# Checksum lists are read as the usual tools write them, whatever the names in them.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
mkdir release
cd release
names=(plain 'two  spaces ' ' leading' '*star' '(a) = b' 'back\slash' $'line\nend' $'carriage\rreturn' $'latin\xe9' -dash '#1' 'a:b')
for name in "${names[@]}"; do echo "$name" >"./$name"; done

sha256sum -- "${names[@]}" >../text
sha256sum --binary -- "${names[@]}" >../binary
sha256sum --tag -- "${names[@]}" >../tagged
sha256sum --zero -- "${names[@]}" >../zero
sha512sum --tag -- "${names[@]}" >../sha512
sha256sum "${names[@]/#/./}" >../dotted
{ echo '# made by the release job' && echo && sed 's/^\\\?[0-9a-f]*/\U&/' ../text; } >../upper-case
{ md5sum --tag -- "${names[@]}" && cat ../tagged; } >../mixed
sed 's/^\(\\\?\)SHA256 (\(.*\)) = /\1SHA2-256(\2)= /' ../tagged >../openssl
lists=(text binary tagged zero sha512 dotted upper-case mixed openssl)
mv "${lists[@]/#/../}" .
succeeds sign -k ../key.key --batch "${lists[@]}"

for list in "${lists[@]}"; do
  succeeds verify -p ../key.pub --check "$list"
  equal "$list $(grep -c 'matches the list' "$stdout")" "$list ${#names[@]}"
done
for name in "${names[@]}"; do flip_byte "./$name" 0; done
refuses 1 altered verify -p ../key.pub --check "${lists[@]}"
json_is 'map(select(.reason == "altered")) | length' $((${#names[@]} * ${#lists[@]})) --slurp

# A file called "-" in a list is that file, and one blank is enough after a digest.
echo text >./-
echo "$(sha256sum <./- | cut -c-64) -" >dash
succeeds sign -k ../key.key dash
succeeds verify -p ../key.pub --check dash

# Other lines are passed over with a warning, by sha256sum and by spxsign.
echo one >one
echo two >two
for other in $'untrusted comment: verify with key.pub\nRWQabcd==' 'Version: 1.0' $'Files:\n======' \
  "$(md5sum dash)" "$(sha256sum dash | cut -c2-)" 'size (one) = 4'; do
  { echo "$other" && sha256sum one && echo "$other" && sha256sum --tag two; } >other
  exits 0 sha256sum --check other
  succeeds sign -k ../key.key other
  succeeds verify -p ../key.pub --check other
  equal "$(grep -c 'matches the list' "$stdout")" 2
  stderr_has 'warning: other: passing over'
done
refuses 1 altered verify -p ../key.pub --check mixed
stderr_lacks warning

# Lines that were added after an OpenPGP signature count too.
{
  printf -- '-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n%s\n' "$(sha256sum one)"
  printf -- '-----BEGIN PGP SIGNATURE-----\n\nabcd\n-----END PGP SIGNATURE-----\n%s\n' "$(sha256sum two)"
} >appended
exits 0 sha256sum --check appended
stdout_has 'two: OK'
succeeds sign -k ../key.key appended
succeeds verify -p ../key.pub --check appended
equal "$(grep -c 'matches the list' "$stdout")" 2

# --ignore-missing checks what is there, and wants at least one file.
# alike SHA256SUM_STATUS STATUS
alike() {
  exits "$1" sha256sum --check --ignore-missing other
  exits "$2" spxsign verify -p ../key.pub --check --ignore-missing other
}
rm two
refuses 4 unreadable verify -p ../key.pub --check other
alike 0 0
stdout_has 'one: matches the list'
echo more >>one
alike 1 1
rm one
alike 1 4
stderr_has 'none of the files that it lists is there'
refuses 2 usage verify -p ../key.pub --ignore-missing other
