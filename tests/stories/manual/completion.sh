#!/bin/bash
# Real shells finish commands, options and values when Tab is pressed.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs zsh fish /usr/bin/python3
/usr/bin/python3 -c 'import pexpect' || skip 'python3-pexpect is not installed'

make_key 'my release'
succeeds trust add 'my release.pub' --name vendor
# An entry's name can come from a stranger's keyring, and must arrive as one word that runs nothing.
succeeds trust add 'my release.pub' --name 'odd;touch ran'
touch package.deb

typed=() wanted=()
completes() {
  typed+=("spxsign $1")
  wanted+=("$(printf '<%s>' spxsign "${@:2}")")
}
completes 'veri' verify
completes '-j 2 trust upd' -j 2 trust update
completes 'sign --arm' sign --armor
completes 'keygen -a slh-dsa-shake-192s' keygen -a SLH-DSA-SHAKE-192s
completes 'verify --trust v' verify --trust vendor
completes 'verify --trust=v' verify --trust=vendor
completes 'trust show o' trust show 'odd;touch ran'
completes 'verify pack' verify package.deb
completes 'verify --signature=pack' verify --signature=package.deb
completes 'sign --comment pack' sign --comment pack

for shell in bash zsh fish; do
  TERM=xterm exits 0 /usr/bin/python3 "$project/tests/stories/manual/press_tab.py" "$shell" \
    "$project/src/tool/complete/spxsign.$shell" "${typed[@]}"
  equal "$shell: $(cat "$stdout")" "$shell: $(printf '%s\n' "${wanted[@]}")"
done
absent ran
