# shellcheck shell=bash
# Makes each call that writes fail in turn, and judges what the command left.
# The faults are made at the system call, so a real disk would only add its waiting time.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
# shellcheck source=tests/stories/faults/strace.sh
source "$project/tests/stories/faults/strace.sh"

# All state lies in the current folder. With one date, runs that get equally far leave equal files.
export SPXSIGN_STORE=$PWD/store/trust.db HOME=$PWD/home
SOURCE_DATE_EPOCH=$(date +%s)
export SOURCE_DATE_EPOCH

old_state=$scratch/old

# state: a line for each file and folder, with the random part of temporary names left out.
state() { find . -type d -printf '%p/\n' -o -type f -exec cksum {} + | sed 's/\.spxsign-.*\.tmp$/TEMPORARY/' | sort; }
# Of a state, what users see.
visible() { grep -v -e 'TEMPORARY$' -e '\.lock$' -e '/$' <<<"$1" || true; }

# shape OLD FOUND: which files have changed, and to what size. Keys are random, so equal runs leave only this alike.
shape() { grep -vxFf <(echo "$1") <<<"$2" | cut -d' ' -f2- | sort || true; }

restore_old_state() {
  find . -mindepth 1 -delete
  cp -a "$old_state/." .
}

# inject CALL NUMBER EFFECT ARGUMENT...: sets $status.
inject() {
  local options=(-o "$trace" -e "trace=$1" -e "inject=$1:$3:when=$2")
  # A filter in the kernel spares the stops at other calls, but sends no signal and would strike children too.
  [[ $3 == signal=* || -n ${has_children:-} ]] || options+=(-f --seccomp-bpf)
  status=0
  (strace "${options[@]}" spxsign -j 1 "${@:4}" >"$stdout" 2>"$stderr" || exit) 2>/dev/null || status=$?
  count_injection "$1" "$2"
}

# holds PREDICATE: whatever it prints is dropped.
holds() { "$1" >/dev/null 2>&1; }

# under_faults IS_DONE ARGUMENT...: runs spxsign once for every fault at every step, and last without any.
# Afterwards the files must be the old ones, or satisfy the function IS_DONE, and the next run must finish the job.
#   PARTLY  a function that accepts the states between, for a command that writes several files
#   MEND    a function that goes on from such a state, where running the command again does not
#   AGAIN   the exit status of the command when its job is done already (default: 0)
under_faults() {
  local is_done=$1 old found=changed call number effect effects status outcome what was_done has_children
  local -A survived=()
  shift
  rm -rf "$old_state"
  cp -a . "$old_state"
  old=$(state)
  ! holds "$is_done" || fail "nothing is left to do for: $*"
  exits 0 strace -o "$trace" -e "trace=$writing_calls" spxsign -j 1 "$@"
  holds "$is_done" || fail "even without a fault, the job is not done by: $*"
  writing_steps >"$scratch/steps"
  has_children=$(grep -m1 SIGCHLD "$trace" || true)
  grep -q sync "$scratch/steps" || fail "nothing is synced by: $*"

  while read -r -u 9 call number; do
    effects_on "$call"
    for effect in "${effects[@]}"; do
      what="$effect at $call number $number of: $*"
      [[ $found == "$old" ]] || restore_old_state
      inject "$call" "$number" "$effect" "$@"
      found=$(state)
      if [[ $effect == error=* ]]; then
        [[ $status == 0 ]] || { [[ $status == 4 ]] && grep -qE '^error: .+: (No space left|Input/output)' "$stderr"; } ||
          fail "exit $status, or no file and cause, after $what"
        [[ $status != 0 || $call != *sync* ]] || grep -q ^warning: "$stderr" || fail "no word about $what"
        [[ $found != *TEMPORARY* || $call == unlink* ]] || fail "a temporary file is left after $what"
      fi
      [[ $status != 0 && $found == "$old" ]] && continue
      outcome="$(shape "$old" "$found") $(wc -l <<<"$found")"
      [[ $status != 0 && -n ${survived[$outcome]:-} ]] && continue
      survived[$outcome]=1

      was_done=
      if holds "$is_done"; then
        was_done=yes
      elif [[ $status == 0 ]]; then
        fail "success was claimed after $what"
      elif [[ $(visible "$found") != "$(visible "$old")" ]]; then
        holds "${PARTLY:-false}" || fail "neither the old state nor the new one after $what"$'\n'"$found"
        [[ -z ${MEND:-} ]] || { "$MEND" && was_done=yes; }
      fi
      status=0
      spxsign "$@" >"$stdout" 2>"$stderr" || status=$?
      [[ $status == 0 || $was_done$status == "yes${AGAIN:-0}" ]] || fail "the next run exits $status after $what"
      holds "$is_done" || fail "the next run does not finish the job after $what"
      found=changed
    done
  done 9<"$scratch/steps"
  restore_old_state
  succeeds "$@"
}
