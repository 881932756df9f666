#!/bin/bash
# A read that fails is never taken for the end of a file, for damage, or for a wrong signature.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"
((EUID == 0)) || skip 'only root can see which files a process reads once it holds a key'

echo secret >passphrase
succeeds keygen key --passphrase-file passphrase --kdf-memory 1
CONTENT=$(head -c 100000 /dev/urandom | base64 | head -c 120000) make_deb hello.deb hello 1
head -c 150000 /dev/urandom >random
tar -czf random.tar.gz random
sha256sum random >SHA256SUMS
unlock=(-k key.key --passphrase-file passphrase)
succeeds sign "${unlock[@]}" hello.deb random.tar.gz SHA256SUMS
succeeds trust add key.pub

# each_read_fails FILE ARGUMENT...
each_read_fails() {
  local file=$1 before call count number
  shift
  exits 0 strace -o "$scratch/reads" -P "$(realpath "$file")" -e trace=read,pread64 spxsign -j 1 "$@"
  grep -q read "$scratch/reads" || fail "$file is not read by: $*"
  before=$(state)
  for call in read pread64; do
    count=$(grep -c "^$call(" "$scratch/reads" || true)
    for ((number = 1; number <= count; ++number, ++injections)); do
      exits 4 strace -o "$trace" -P "$(realpath "$file")" -e "inject=$call:error=EIO:when=$number" spxsign -j 1 "$@"
      stderr_has "$file: cannot read: Input/output error"
    done
  done
  equal "$(state)" "$before"
}

each_read_fails hello.deb sign "${unlock[@]}" hello.deb
each_read_fails random.tar.gz sign "${unlock[@]}" random.tar.gz
each_read_fails key.key sign "${unlock[@]}" hello.deb
each_read_fails passphrase sign "${unlock[@]}" hello.deb
each_read_fails hello.deb.spxsig sign "${unlock[@]}" hello.deb --append
for file in hello.deb hello.deb.spxsig "$SPXSIGN_STORE"; do
  each_read_fails "$file" verify hello.deb --expect Package=hello
done
each_read_fails random verify --check SHA256SUMS
each_read_fails "$SPXSIGN_STORE" trust add key.pub
