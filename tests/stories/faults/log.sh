#!/bin/bash
# After a fault at any step of an append, another append changes no tile and gives no size a second root.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"

# The next entry fills a tile. The signatures are made beforehand, so that each run has only the log to see to.
make_key publisher
new_log log
mkdir "$scratch/filler"
for number in {1..255}; do echo "$number" >"$scratch/filler/$number"; done
succeeds sign -k publisher.key --log log --batch "$scratch"/filler/*
for name in first second; do echo $name >$name; done
succeeds sign -k publisher.key first second
cp first.spxsig "$scratch/unproved"
rm -r publisher.*

full_files() { find log/public/tile -type f ! -name '.*' ! -path '*/0/000.p/*' ! -path '*/entries/000.p/*' -exec cksum {} +; }
# Of any signed checkpoint that has been written anywhere, a temporary file included.
roots_at() { { grep -rah -B3 '^— example.org/log ' . || true; } | grep -a -A1 -x "$1" | grep -a '=$' || true; }

# survives CALLS EFFECTS: strikes each such call with each such effect.
survives() {
  local call number effect effects status tiles roots what
  rm -rf "$old_state"
  cp -a . "$old_state"
  exits 0 strace -y -o "$trace" -e "trace=$writing_calls" spxsign -j 1 log add log first
  cp "$trace" "$scratch/whole"
  writing_steps | grep -E "^($1)" >"$scratch/steps"
  while read -r -u 9 call number; do
    effects_on "$call"
    for effect in "${effects[@]}"; do
      [[ $effect =~ $2 ]] || continue
      what="$effect at $call number $number"
      restore_old_state
      inject "$call" "$number" "$effect" log add log first
      [[ $status == 0 || $status == 4 || $effect == signal=* ]] || fail "exit $status after $what"
      cmp -s first.spxsig "$scratch/unproved" || [[ $(log_size) == 256 ]] || fail "a proof is ahead of the log after $what"
      [[ $status != 0 ]] || equal "$(index_in first.spxsig)" 255
      tiles=$(full_files)
      roots=$(roots_at 256)
      succeeds log add log second
      [[ -z $(grep -vxFf <(full_files) <<<"$tiles" || true) ]] || fail "a tile has changed after $what"
      [[ $({ echo "$roots" && roots_at 256; } | grep . | sort -u | wc -l) -le 1 ]] || fail "two roots after $what"
      [[ -z $roots$tiles ]] || equal "$(index_in second.spxsig)" 256
      [[ -z $(find log/public -name '.spxsign-*') ]] || fail "a temporary file is served after $what"
    done
  done 9<"$scratch/steps"
  restore_old_state
}

survives . 'KILL|ENOSPC'

# The intent comes before any tile, and each tile is synced, with its folder, before a checkpoint is signed.
step() { awk '/^write.*"example.org\/log\\n256/ { print "root" } /^fsync.*\/public\/tile/ { print "tile" }' "$scratch/whole"; }
equal "$(step | uniq | xargs)" 'root tile root'

# The witness's memory is in this folder too, so each round starts with it at the old size.
start_witnesses one
witnessed_by log all one
has_children=yes survives rename KILL
