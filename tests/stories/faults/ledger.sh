#!/bin/bash
# The transport meets a fault at each step of keeping a keyring, a release and the start of a grace period.
# apt never gets lists that the store does not know, and the next update works.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/../apt/keyring.sh"
# shellcheck source=tests/stories/faults/strace.sh
source "$project/tests/stories/faults/strace.sh"

ln -s "$SPXSIGN_APT" "$scratch/bin/spx+http"
printf '%s\n' '#!/bin/sh' "exec strace -y -o '$trace' \$FAULT spx+http" >traced
chmod +x traced

# traced_update STRACE_OPTION...: from the saved client. Sets $status.
traced_update() {
  rm -rf "$root"
  cp -a saved "$root"
  status=0
  FAULT=$* apt-get update -o "Dir::Bin::Methods::spx+http=$PWD/traced" >"$stdout" 2>"$stderr" || status=$?
}

# updates_under_faults OLD NEW CHECK: apt offers version OLD, and NEW after an update. CHECK is a function.
updates_under_faults() {
  local call number effect effects status outcome what offered
  local -A survived=()
  sleep 1 # The transport keeps no copy of a file of this very second, and all runs must take the same steps.
  rm -rf saved
  cp -a "$root" saved
  traced_update -e "trace=$writing_calls"
  equal "$status" 0
  writing_steps >steps
  grep -q sync steps || fail 'nothing is synced'

  while read -r -u 9 call number; do
    effects_on "$call"
    for effect in "${effects[@]}"; do
      what="$effect at $call number $number"
      traced_update -e "trace=$call" -e "inject=$call:$effect:when=$number"
      count_injection "$call" "$number"
      [[ $status == 0 || $effect == signal=* ]] || grep -qE 'No space left|Input/output' "$stdout" "$stderr" ||
        fail "no cause is named after $what"
      outcome=$status$(trust_in_store | wc -lc)$(find "$lists" -maxdepth 1 -type f -exec cksum {} + | sort)
      [[ -z ${survived[$outcome]:-} ]] || continue
      survived[$outcome]=1

      offered=$(candidate)
      [[ $offered == "$2" || ($offered == "$1" && $status != 0) ]] || fail "apt exits $status and offers '$offered' after $what"
      spxsign --json apt status >"$stdout" 2>"$stderr" || true
      json_is '.state | IN("protected", "held")' true
      updates_to "$2"
      spxsign -q apt status 2>/dev/null || fail "the source is still held back after $what"
      "$3"
    done
  done 9<steps
  updates_to "$2"
}

needs sqlite3
start_ring
approve ring root-1
build 1.0
sign_with publisher --keyring ring
save old
new_client
add_source_line "$mirror"
enrol "$mirror" --grace 1h
updates_to 1.0

succeeds keyring renew ring --expires 2y
approve ring root-1
build 2.0
sign_with publisher --keyring ring
save new
never_goes_back() {
  installs 2.0
  succeeds trust list --json
  json_is .serial 2
  restore old
  updates_to 2.0
  apt_said 'the mirror is behind them'
  restore new
}
updates_under_faults 1.0 2.0 never_goes_back

build 3.0
is_lagging() { apt_said 'keeps the old lists'; }
updates_under_faults 2.0 2.0 is_lagging
