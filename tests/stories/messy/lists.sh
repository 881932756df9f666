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
