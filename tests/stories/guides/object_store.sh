#!/usr/bin/env bash
# The recipe for an object store works as printed, and a client can update after each of its uploads.
store_program=$(realpath "$(dirname "$0")/object_store.py")
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
needs rclone
page=docs/object-store.md
has_blocks $page 2

mkfifo store-port
/usr/bin/python3 "$store_program" >store-port &
at_exit "kill $!"
read -r store_port <store-port
store=http://127.0.0.1:$store_port
unset "${!AWS_@}"
export RCLONE_CONFIG=$PWD/rclone.conf
printf '%s\n' '[store]' 'type = s3' 'provider = Other' "endpoint = $store" 'env_auth = false' \
  'access_key_id = test' 'secret_access_key = test' 'no_check_bucket = true' >"$RCLONE_CONFIG"

build_by_hash() {
  FIELDS='Acquire-By-Hash: yes' build "$1"
  local index
  for index in "$stable"/main/*/{Packages,Sources}*; do
    [[ ! -e $index ]] || install -D "$index" "${index%/*}/by-hash/SHA256/$(sha256sum <"$index" | cut -c-64)"
  done
}
# follow N [SED_SCRIPT]
follow() { follow_block $page "$1" "s|/srv/debian|$archive|; s|https://example.org|$store|; ${2:-}"; }

make_key online
build_by_hash 1.0
follow 1 's/14d/2d/'
TRUSTED=online.pub enrolled_client "$store/debian"
updates_to 1.0

# Monitoring sees the expiry coming, and the same upload renews the signature through the cache.
fails 3 repo verify -p online.pub "$store/debian" --suite stable --at 3d
follow 1
follow 2

build_by_hash 2.0
follow 1 "s|^upload .*|&; rm -f $lists/*_dists_*; apt-get update --error-on=any|"
equal "$(candidate)" 2.0
installs 2.0

# Without the headers, a renewal never gets through the cache.
for span in 2d 14d; do
  succeeds repo sign -k online.key --expires $span "$archive"
  exits 0 rclone copy --checksum "$archive" store:careless
  refuses 3 expired repo verify -p online.pub "$store/careless" --suite stable --at 3d
done
