#!/bin/bash
# A damaged store is named, stays as it is, and never lets through what the whole one refused.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs sqlite3
for name in good revoked narrow; do
  make_key "$name"
  echo "$name" >"$name"
  succeeds sign -k "$name.key" "$name"
done
succeeds trust add good.pub revoked.pub
succeeds trust add narrow.pub --kinds deb
succeeds trust revoke revoked
cp "$SPXSIGN_STORE" whole.db

mkdir broken
: >broken/empty
head -c 100 whole.db >broken/header
head -c 10000 whole.db >broken/short
head -c "$(stat -c %s whole.db)" /dev/zero >broken/zeros
cp good.key broken/key
sqlite3 broken/foreign 'CREATE TABLE bookmarks (url)'
cp whole.db broken/incomplete
sqlite3 broken/incomplete 'DROP TABLE revocations'
for store in broken/*; do
  cp "$store" before
  refuses 4 store verify --store "$store" good
  stderr_has "$store: is not a usable trust store"
  refuses 4 store verify --store "$store" -p revoked.pub revoked
  refuses 4 store trust add --store "$store" good.pub --name other
  same "$store" before
done
refuses 4 store verify --store broken good
mkfifo pipe
refuses 4 store verify --store pipe good

# still_refused DAMAGE: with the store as it is now.
still_refused() {
  spxsign verify revoked narrow >"$stdout" 2>"$stderr" || [[ $? == [34] ]] || fail "a crash after $1"
  [[ ! -s $stdout ]] || fail "accepted after $1"
}
page_size=$(sqlite3 -readonly whole.db 'PRAGMA page_size')
for ((page = 0; page < $(stat -c %s whole.db) / page_size; ++page)); do
  cp whole.db "$SPXSIGN_STORE"
  dd if=/dev/zero of="$SPXSIGN_STORE" bs="$page_size" seek="$page" count=1 conv=notrunc status=none
  still_refused "zeros in page $page"
  fails 4 trust add good.pub --name other
done

# One flipped bit, where it would do most harm: in the count of revocations, a revoked fingerprint, or a scope.
root_page=$(sqlite3 -readonly whole.db "SELECT rootpage FROM sqlite_schema WHERE name = 'revocations'")
for offset in $(((root_page - 1) * page_size + 4)) \
  $(grep -abo -e "$(fingerprint revoked)" -e 'Kinds\?: ' whole.db | cut -d: -f1 | awk '{ print $1; print $1 + 1 }'); do
  cp whole.db "$SPXSIGN_STORE"
  flip_byte "$SPXSIGN_STORE" "$offset"
  still_refused "a flipped bit at $offset"
done
