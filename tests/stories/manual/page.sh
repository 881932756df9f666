# shellcheck shell=bash
# For stories that run a page's examples as they are printed.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# follow TEXT: stops at the first command that fails.
follow() {
  [[ -n $1 ]] || fail 'the page has no such example'
  exits 0 bash -euo pipefail -c "$1"
}

# follow_typing PASSPHRASE TEXT: the same, for a reader who types that passphrase whenever asked.
follow_typing() {
  TYPED=$1 follow "${2:+"spxsign() { command spxsign --passphrase-env TYPED \"\$@\"; }; $2"}"
}
