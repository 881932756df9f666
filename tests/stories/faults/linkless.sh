#!/bin/bash
# A key is written, and none is replaced, on a file system that has neither links nor a rename that refuses to
# replace. strace gives the answers of such a one.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/faults/strace.sh
source "$project/tests/stories/faults/strace.sh"
[[ $(uname -m) == x86_64 ]] || skip 'elsewhere, several of these system calls are one'

keygen=(spxsign -j 1 keygen --no-passphrase -a SLH-DSA-SHA2-128f)
# Without /proc, new files get a name at once, as on a file system that has no unnamed ones.
exits 0 strace -o "$trace" -e trace=access "${keygen[@]}" first
no_proc=$(grep -n -m1 /proc/self/fd "$trace" | cut -d: -f1)
linkless=(strace -o "$trace" -e "inject=access:error=ENOENT:when=$no_proc+" -e inject=renameat2:error=EINVAL)

for answer in EPERM ENOSYS EOPNOTSUPP; do
  exits 0 "${linkless[@]}" -e "inject=link:error=$answer" "${keygen[@]}" "$answer"
  grep -q '^link(.*INJECTED' "$trace" || fail 'no link was tried'
  succeeds key public "$answer.key"
  same "$stdout" "$answer.pub"
  ((++injections))
done

# The name is taken at the last moment, by a link that leads nowhere.
ln -s nowhere taken.key
exits 4 "${linkless[@]}" -e inject=link:error=EPERM "${keygen[@]}" taken
stderr_has 'exists already'
equal "$(readlink taken.key)" nowhere

# The empty file that reserves the name does not stay when the contents cannot follow.
exits 4 "${linkless[@]}" -e inject=link:error=EPERM -e inject=rename:error=EIO "${keygen[@]}" broken
equal "$(find . -name 'broken*' -o -name '.spxsign*')" ''
