# shellcheck shell=bash disable=SC2034,SC2154 # The story shares these variables.
# Which calls write, and how strace is to fail each: with a kill, with a full disk, and with a broken one.
needs strace
! is_sanitized || skip 'the sanitizers make system calls of their own'
strace -o /dev/null true || skip 'processes cannot be traced here'

writing_calls='/^(openat|p?writev?(64)?|f(data)?sync|syncfs|(rename|link|unlink|mkdir|f?chmod)(at2?)?)$'
trace=$scratch/trace
injections=0
report_injections() { echo "$injections faults injected"; }
at_exit report_injections

# effects_on CALL: all three on writes, syncs and renames, and the likeliest on the calls around them.
effects_on() {
  case $1 in
  openat | mkdir*) effects=(error=ENOSPC) ;;
  *chmod*) effects=(error=EIO) ;;
  *) effects=(signal=KILL error=ENOSPC error=EIO) ;;
  esac
}

# Each line names a call and says which one of its kind it is. Diagnostics, pipes and opening to read do not count.
writing_steps() {
  awk -F'(' '/^[a-z]/ { number = ++seen[$1] }
    /^[a-z]/ && !/^write\((2[,<]|[0-9]+<pipe)/ && ($1 != "openat" || /O_CREAT|O_TMPFILE/) { print $1, number }' "$trace"
}

# count_injection CALL NUMBER: fails unless the trace shows that the fault struck.
count_injection() {
  grep -q -e '(INJECTED)' -e 'killed by SIGKILL' "$trace" || fail "$1 number $2 never came"
  ((++injections))
}
