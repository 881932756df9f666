#!/bin/bash
# Any name that a file can have is signed and verified, and outside text stays text wherever it is shown.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

hostile=$'\e[2J\e]0;title\a\r\xc2\x9b\xe2\x80\xae\xff'"'; DROP TABLE entries; --\"\\ %s %0A <b>"
# is_plain: nothing in the last output can steer a terminal, or fail to be UTF-8.
is_plain() {
  ! grep -qaP '[\x00-\x09\x0b-\x1f\x7f\xff]|\xc2[\x80-\x9f]|\xe2\x80\xae' "$stdout" "$stderr" || fail 'raw text is shown'
}
# shows_plainly STATUS ARGUMENT...: for people and as JSON.
shows_plainly() {
  fails "$@"
  is_plain
  fails "$1" --json "${@:2}"
  is_plain
  equal "$(jq -c . "$stdout" | wc -l)" "$(wc -l <"$stdout")"
}

make_key key --label "$hostile"$'\nKey: 00'
succeeds trust add key.pub --name "$hostile"
mkdir odd
cd odd
names=('two words' ' edges ' $'line\nKind: deb' $'end\n' "$hostile" $'\xff\xfe' -dash --json '[a,b]' '100%' '%41' 'é 🔑' help
  "$(printf 'n%.0s' {1..248})")
for name in "${names[@]}"; do echo text >"./$name"; done
shows_plainly 0 sign -k ../key.key --batch --comment "$hostile" -- "${names[@]}"
shows_plainly 0 verify -- "${names[@]}"
json_is 'map(select(.ok and .file == .name)) | length' "${#names[@]}" --slurp
json_is '.[2].file' $'line\nKind: deb' --slurp
succeeds verify --files-from <(printf '%s\0' "${names[@]}")
equal "$(wc -l <"$stdout")" "${#names[@]}"
succeeds verify '[a,b]' help ./-dash
shows_plainly 0 inspect "$hostile.spxsig"

# Two names are never taken for one.
cp ./%41 A
shows_plainly 3 verify A -s %41.spxsig
shows_plainly 3 verify $'\xff\xfe' -s "$hostile.spxsig"
shows_plainly 3 verify A -s "$hostile.spxsig" --expect "Comment=other$hostile"
shows_plainly 4 verify "missing$hostile"
shows_plainly 2 "$hostile"
shows_plainly 2 verify "--$hostile"

# The longest name leaves no room for the suffix, which -o and -s get around.
longest=$(printf 'n%.0s' {1..255})
echo text >"$longest"
refuses 4 unwritable sign -k ../key.key "$longest"
stderr_has ' -o'
succeeds sign -k ../key.key "$longest" -o short.sig
refuses 3 unsigned verify "$longest"
succeeds verify "$longest" -s short.sig
cd ..

shows_plainly 0 trust list
shows_plainly 0 trust show "$hostile"
shows_plainly 0 trust log
shows_plainly 0 trust check
shows_plainly 0 inspect key.pub
succeeds trust remove "$hostile"
succeeds keygen --no-passphrase -- "-$hostile"
is_plain
shows_plainly 0 trust add -- "-$hostile.pub"
shows_plainly 0 sign -k "./-$hostile.key" key.pub
shows_plainly 0 verify key.pub

succeeds keyring init ring --name "$hostile" --root key.pub
is_plain
succeeds keyring add ring "./-$hostile.pub" --packages $'a\ec\xff'
is_plain
succeeds keyring sign ring -k key.key --yes
is_plain
shows_plainly 0 inspect ring

# A key's file may be called anything, also what would otherwise name a variable.
cp key.key env:key
succeeds sign -k ./env:key key.pub
