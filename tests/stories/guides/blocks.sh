# shellcheck shell=bash
# For stories that follow a guide's shell blocks, with real apt as the client.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "${BASH_SOURCE[0]}")/../apt/client.sh"

# follow_block PAGE N [SED_SCRIPT]: runs the Nth block as a reader who wants no passphrases.
follow_block() {
  local block
  block=$(fenced "$1" sh "$2" | sed "${3:-}")
  [[ -n $block ]] || fail "$1 has no block $2"
  exits 0 bash -euo pipefail -c "spxsign() { command spxsign --no-passphrase \"\$@\"; }; $block"
}

has_blocks() { equal "$(grep -c '^```sh$' "$project/$1")" "$2"; }
