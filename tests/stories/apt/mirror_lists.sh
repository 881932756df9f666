#!/bin/bash
# A mirror list can be enrolled in every compression that apt reads, and stays in it.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs bzip2 xz zstd lz4

publish 1.0
printf '# ours\n%s\tpriority:1\nmore are to come\n' "$mirror" >plain

for format in gz:gzip bz2:bzip2 xz:xz lzma:'xz --format=lzma' zst:zstd lz4:lz4; do
  list=$PWD/mirrors.${format%:*}
  read -ra compress <<<"${format#*:}"
  "${compress[@]}" -c <plain >"$list"
  enrolled_client "mirror+file:$list"
  equal "$("${compress[@]}" -dc <"$list")" "$(sed 's/^http/spx+&/' plain)"
  updates_to 1.0
  succeeds apt status
  if [[ $list == *.gz ]]; then
    installs 1.0
  fi
  succeeds apt disable "mirror+file:$list"
  "${compress[@]}" -dc <"$list" >released
  same released plain
done

# A list that is cut short is named, and nothing is written over it.
list=$PWD/mirrors.gz
truncate -s -5 "$list"
cp "$list" short
new_client
add_source_line "mirror+file:$list"
succeeds trust add --yes --name example publisher.pub
fails 4 apt enable "mirror+file:$list" --trust example --origin Example
stderr_has "$list"
same "$list" short
