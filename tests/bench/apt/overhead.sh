#!/bin/bash
# shellcheck disable=SC2317 # compare calls functions by name.
# What enrolment costs apt, and how much memory a large index costs `repo verify`.
#
#   SPXSIGN=build/src/tool/spxsign tests/bench/apt/overhead.sh [PACKAGES]
#
# PACKAGES is an uncompressed index to use as the bulk, such as Debian's own. Without it, 63,000 entries of
# Debian's average size are made up. Exits 1 if a figure is over its budget.
# On a busy machine run it under `chrt -r 1`, or the wait for a core after each exec swamps the figures.
bulk=${1:+$(realpath "$1")}
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/../../stories/apt/client.sh"
needs /usr/bin/time
runs=${RUNS:-15}
index=$stable/main/binary-all/Packages
status=0

made_up_index() {
  awk 'BEGIN {
    for (i = 0; i < 63000; i++) {
      printf "Package: bulk%d\nVersion: 1.%d\nArchitecture: all\n", i, i
      for (field = 0; field < 12; field++) printf "X-Field-%d: some text that stands for a field %d\n", field, i * field
      printf "Filename: pool/bulk%d.deb\nSize: 1\nSHA256: %064d\nDescription: one of many\n\n", i, i
    }
  }'
}

# microseconds COMMAND...
microseconds() {
  local start=${EPOCHREALTIME/./}
  exits 0 "$@"
  echo $((${EPOCHREALTIME/./} - start))
}

# judge LABEL VALUE BUDGET UNIT DETAIL
judge() {
  local verdict=within
  (($2 < $3)) || verdict=OVER status=1
  printf '%-34s %5d %-3s (%s %d; %s)\n' "$1" "$2" "$4" "$verdict" "$3" "$5"
}

# compare LABEL BUDGET_MS BEFORE COMMAND...: the least time of COMMAND in each client, taken in turns.
compare() {
  local -A least=([plain]=999999999 [enrolled]=999999999)
  local run client time
  for ((run = 0; run < runs; run++)); do
    for client in plain enrolled; do
      root=$PWD/$client APT_CONFIG=$PWD/$client.conf
      $3
      time=$(microseconds "${@:4}")
      ((time >= least[$client])) || least[$client]=$time
    done
  done
  judge "$1" $(((least[enrolled] - least[plain]) / 1000)) "$2" ms \
    "plain apt $((least[plain] / 1000)) ms, ratio $(awk "BEGIN { printf \"%.2f\", ${least[enrolled]} / ${least[plain]} }")"
}

drop_lists() { rm -f "$root"/var/lib/apt/lists/*_*; }

sign_index() {
  rm -r "$stable/main/source" "$index".*
  gzip -1 -k "$index"
  write_release
  rm "$index"
  sign_openpgp
  sign_with publisher
}

publish 1.0
for client in plain enrolled; do
  root=$PWD/$client APT_CONFIG=$PWD/$client.conf
  lists=$root/var/lib/apt/lists SPXSIGN_STORE=$root/var/lib/spxsign/trust.db
  new_client
  add_source_line "$mirror"
  # As in container images. It is the slower form for the gate to read.
  configure 'Acquire::GzipIndexes "true";'
done
enrol "$mirror"
compare 'update, nothing new' 50 true apt-get update
compare 'update, lists fetched' 50 drop_lists apt-get update
# A new release also costs a write to the trust store.
renew() { [[ $root == */enrolled ]] || publish "1.$run"; }
compare 'update, new release' 50 renew apt-get update

if [[ $bulk ]]; then cp "$bulk" bulk; else made_up_index >bulk; fi
entries=$(grep -c '^Package:' bulk)
write_indexes
cat bulk >>"$index"
sign_index
for client in plain enrolled; do APT_CONFIG=$PWD/$client.conf exits 0 apt-get update; done
compare "install, $entries entries" 500 true apt-get install -y --reinstall demo

# Every entry names the one package that exists, which is hashed each time.
package=$(cd "$archive" && echo pool/stable/demo_*.deb)
sed -e "s|^Filename: .*|Filename: $package|" -e "s/^Size: .*/Size: $(stat -c %s "$archive/$package")/" \
  -e "s/^SHA256: .*/SHA256: $(sha256sum <"$archive/$package" | cut -c-64)/" -i bulk
write_indexes
for _ in {1..10}; do cat bulk; done >"$index"
size=$(($(stat -c %s "$index") / 1000000))
sign_index
exits 0 /usr/bin/time -o usage -f '%M %e' "$SPXSIGN" repo verify -p publisher.pub --deep --json "$archive"
json_is .files $((10 * entries))
read -r kib seconds <usage
judge "verify --deep, $((10 * entries)) entries" $((kib / 1024)) 64 MiB "$size MB in $seconds s"
exit $status
