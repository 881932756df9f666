# shellcheck shell=bash
# For stories that follow the recipes of docs/keys.md.

# follow_recipe SED_SCRIPT N...: runs those blocks in one shell, with a quick passphrase hash.
follow_recipe() {
  local number blocks=
  equal "$(grep -c '^```sh$' "${project:?}/docs/keys.md")" 4
  for number in "${@:2}"; do blocks+=$(fenced docs/keys.md sh "$number")$'\n'; done
  echo text >hello
  tar -czf hello.tar.gz hello
  exits 0 bash -euo pipefail -c "$(sed -e '/--token/! s/spxsign keygen/& --kdf-memory 1/' -e "$1" <<<"$blocks")"
  succeeds verify -p release.pub hello.tar.gz
}
