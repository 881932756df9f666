# shellcheck shell=bash
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

make_keys() {
  local name
  for name; do make_key "$name" --label "$name"; done
}

# approve KEYRING ROOT...: each root signs the draft.
approve() {
  local root
  for root in "${@:2}"; do succeeds keyring sign "$1" -k "$root.key"; done
}

# make_vendor: vendor.keyring, in which two of the roots a, b and c vouch for the key online.
make_vendor() {
  make_keys a b c online
  succeeds keyring init vendor.keyring --name vendor --root a.pub --root b.pub --root c.pub --threshold 2
  succeeds keyring add vendor.keyring online.pub "$@"
  approve vendor.keyring a b
}
