# shellcheck shell=bash
# Makes each call that writes fail in turn, by way of strace: with a kill, with a full disk, and with a broken one.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"
needs strace
! is_sanitized || skip 'the sanitizers make system calls of their own'
strace -o /dev/null true || skip 'processes cannot be traced here'

# All state lies in the current folder. With one date, runs that get equally far leave equal files.
export SPXSIGN_STORE=$PWD/store/trust.db HOME=$PWD/home
SOURCE_DATE_EPOCH=$(date +%s)
export SOURCE_DATE_EPOCH

writing_calls='/^(openat|p?writev?(64)?|f(data)?sync|syncfs|(rename|link|unlink|mkdir|f?chmod)(at2?)?)$'
trace=$scratch/trace
old_state=$scratch/old
injections=0
report_injections() { echo "$injections faults injected"; }
at_exit report_injections

# state: a line for each file and folder, with the random part of temporary names left out.
state() { find . -type d -printf '%p/\n' -o -type f -exec cksum {} + | sed 's/\.spxsign-.*\.tmp$/TEMPORARY/' | sort; }
# Of a state, what users see.
visible() { grep -v -e 'TEMPORARY$' -e '\.lock$' -e '/$' <<<"$1" || true; }

# shape OLD FOUND: which files have changed, and to what size. Keys are random, so equal runs leave only this alike.
shape() { grep -vxFf <(echo "$1") <<<"$2" | cut -d' ' -f2- | sort || true; }

# effects_on CALL: all three on writes, syncs and renames, and the likeliest on the calls around them.
effects_on() {
  case $1 in
  openat | mkdir*) effects=(error=ENOSPC) ;;
  *chmod*) effects=(error=EIO) ;;
  *) effects=(signal=KILL error=ENOSPC error=EIO) ;;
  esac
}

restore_old_state() {
  find . -mindepth 1 -delete
  cp -a "$old_state/." .
}

# Each line names a call and says which one of its kind it is. Diagnostics and opening to read do not count.
writing_steps() {
  awk -F'(' '/^[a-z]/ { number = ++seen[$1] }
    /^[a-z]/ && !/^write\(2,/ && ($1 != "openat" || /O_CREAT|O_TMPFILE/) { print $1, number }' "$trace"
}

# inject CALL NUMBER EFFECT ARGUMENT...: sets $status.
inject() {
  status=0
  (strace -o "$trace" -e "trace=$1" -e "inject=$1:$3:when=$2" spxsign -j 1 "${@:4}" >"$stdout" 2>"$stderr" || exit) \
    2>/dev/null || status=$?
  grep -q -e '(INJECTED)' -e 'killed by SIGKILL' "$trace" || fail "$1 number $2 never came"
  ((++injections))
}

# holds PREDICATE: whatever it prints is dropped.
holds() { "$1" >/dev/null 2>&1; }

# under_faults IS_DONE ARGUMENT...: runs spxsign once for every fault at every step, and last without any.
# Afterwards the files must be the old ones, or satisfy the function IS_DONE, and the next run must finish the job.
#   PARTLY  a function that accepts the states between, for a command that writes several files
#   MEND    a function that goes on from such a state, where running the command again does not
#   AGAIN   the exit status of the command when its job is done already (default: 0)
under_faults() {
  local is_done=$1 old found=changed call number effect effects status outcome what was_done
  local -A survived=()
  shift
  rm -rf "$old_state"
  cp -a . "$old_state"
  old=$(state)
  ! holds "$is_done" || fail "nothing is left to do for: $*"
  exits 0 strace -o "$trace" -e "trace=$writing_calls" spxsign -j 1 "$@"
  holds "$is_done" || fail "even without a fault, the job is not done by: $*"
  writing_steps >"$scratch/steps"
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
