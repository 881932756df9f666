#!/bin/bash
# Every text file that spxsign reads gives the same result however an editor, a shell or a pipeline saved it.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs iconv
crlf() { sed 's/$/\r/'; }
cr() { tr '\n' '\r'; }
bom() { printf '\xef\xbb\xbf' && cat; }
notepad() { crlf | bom; }
powershell() { notepad | iconv -f UTF-8 -t UTF-16LE; }
big_endian() { bom | iconv -f UTF-8 -t UTF-16BE; }
no_last_newline() { head -c -1; }
blank_lines_after() { cat && printf '\n\n'; }
encodings=(crlf cr bom notepad powershell big_endian no_last_newline blank_lines_after)

yaml() { sed 's/^/      /'; }
blank_lines_before() { printf '\n \n' && cat; }
layouts=(yaml blank_lines_before)

trailing_blanks() { sed 's/$/ \t/'; }
unindented() { sed 's/^ *//'; }
double_spaced() { sed G; }
letter() { printf 'Subject: the file\n\nHello,\nhere it is:\n\n' && cat && printf '\nRegards\n-- \nrelease-manager\n'; }
markdown() { echo '```' && cat && echo '```'; }
spaces_for_newlines() { tr '\n' ' '; }
newlines_lost() { tr -d '\n'; }
newlines_spelled() { jq -Rs .; }
pastings=(trailing_blanks unindented double_spaced letter markdown spaces_for_newlines newlines_lost newlines_spelled)
all=("${encodings[@]}" "${layouts[@]}" "${pastings[@]}")

# reads_alike FILE ARGUMENT...: the command, which names the file "brought", says the same for each of $forms.
reads_alike() {
  local form differing=()
  cp "$1" brought
  succeeds "${@:2}"
  cp "$stdout" clean
  for form in "${forms[@]}"; do
    "$form" <"$1" >brought
    if ! spxsign "${@:2}" >"$stdout" 2>>"$stderr" || ! cmp -s "$stdout" clean; then differing+=("$form"); fi
  done
  ((${#differing[@]} == 0)) || fail "$1 is not read alike as: ${differing[*]}"
}

export SOURCE_DATE_EPOCH=1799143200
echo 'pässphrase 🔑' >passphrase
succeeds keygen key --label 'Clé: 100% ours' --passphrase-file passphrase --kdf-memory 1
make_key plain -a SLH-DSA-SHA2-128f
unlock=(-k key.key --passphrase-file passphrase)
echo text >file
succeeds sign "${unlock[@]}" file --armor
succeeds key revoke -k plain.key -o revocation
succeeds key export plain.key -o plain.pem
succeeds ceremony new root --threshold 2 --shares 2 --output out --sheets none --yes
succeeds keyring init ring --name example --root out/root.pub
succeeds keyring add ring key.pub --packages 'lib*' --kinds deb,file
succeeds keyring sign ring -p out/root.pub --share out/root.share-1.txt --share out/root.share-2.txt --yes
succeeds request create file -p key.pub -o request
succeeds request sign request "${unlock[@]}" -o response --yes
succeeds trust update revocation

forms=("${all[@]}")
reads_alike key.pub verify --json -p brought file
reads_alike key.key key export brought -o - --passphrase-file passphrase
reads_alike plain.key key export brought -o -
reads_alike file.spxsig verify --json -p key.pub file -s brought
reads_alike ring verify --json -p brought file
reads_alike revocation trust update brought
reads_alike out/root.share-1.txt ceremony check -p out/root.pub --share brought --share out/root.share-2.txt
reads_alike out/root.transcript.txt ceremony verify -p out/root.pub brought
reads_alike request request sign brought "${unlock[@]}" -o - --yes
reads_alike response request apply brought

for form in "${encodings[@]}" "${layouts[@]}" letter spaces_for_newlines newlines_lost; do
  "$form" <plain.pem >brought
  succeeds key import brought -o "$form" --no-passphrase
  same "$form.pub" plain.pub
done
for form in crlf spaces_for_newlines newlines_lost newlines_spelled; do
  SECRET=$("$form" <key.key) succeeds sign -k env:SECRET file --passphrase-file passphrase
done

# Blanks may belong to a passphrase or a file's name, so those are only ever re-encoded.
forms=("${encodings[@]}")
reads_alike passphrase key export key.key -o - --passphrase-file brought
printf '%s\n' file ./file >operands
reads_alike operands verify -p key.pub --files-from brought
refuses 4 passphrase sign -k key.key file --passphrase-file <(trailing_blanks <passphrase)
stderr_has 'a blank at its start or end'
refuses 4 unreadable verify -p key.pub --files-from <(trailing_blanks <operands)
stderr_has 'a blank at its start or end'

for form in "${encodings[@]}" "${layouts[@]}"; do
  sha256sum file key.pub | "$form" >"$form.sums"
done
succeeds sign "${unlock[@]}" --batch ./*.sums
succeeds verify -p key.pub --check ./*.sums
equal "$(grep -c 'matches the list' "$stdout")" $((2 * (${#encodings[@]} + ${#layouts[@]})))

mkdir -p root/{etc/{apt/apt.conf.d,spxsign/sources.d},var/lib/apt/lists}
export APT_CONFIG=$PWD/apt.conf SPXSIGN_STORE=$PWD/root/var/lib/spxsign/trust.db
echo "Dir \"$PWD/root\";" >"$APT_CONFIG"
echo "deb file:$PWD/www stable main" >root/etc/apt/sources.list
succeeds trust add key.pub
succeeds apt enable "file:$PWD/www" --trust key --origin 'Société Example'
mv root/etc/spxsign/sources.d/*.enrolment enrolment
ln -s "$PWD/brought" root/etc/spxsign/sources.d/brought.enrolment
forms=("${encodings[@]}" "${layouts[@]}" trailing_blanks unindented)
reads_alike enrolment apt status --json
json_is .origin 'Société Example'
# An enrolment is deb822, where lines and empty lines have a meaning, so these are named and never guessed at.
for form in double_spaced letter markdown spaces_for_newlines newlines_lost newlines_spelled; do
  "$form" <enrolment >brought
  refuses 4 malformed apt status
  stderr_has brought.enrolment
done

# A payload is never put right: the same text in another form is another file.
for form in "${encodings[@]}"; do
  "$form" <file >brought
  refuses 1 altered verify -p key.pub brought -s file.spxsig --any-name
done

hex=$(fingerprint key)
for spelling in "${hex^^}" "$(fold -w4 <<<"$hex" | xargs)" "$(fold -w2 <<<"${hex^^}" | paste -sd:)" " $hex"$'\r\n'; do
  succeeds verify --fingerprint "$spelling" file
  succeeds trust add key.pub --fingerprint "$spelling"
  succeeds trust show "$spelling"
done
refuses 2 usage verify --fingerprint "${hex:0:16}" file
