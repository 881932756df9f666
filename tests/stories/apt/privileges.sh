#!/bin/bash
# Root never reads an index, and the children that parse what a mirror sent have no privileges and no terminal.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs strace
((EUID == 0)) || skip 'only root has privileges to give up'
! is_sanitized || skip 'a sanitizer cannot run under strace'

# traced_readers PATTERN COMMAND...: for each process of ours that reads from a file whose name matches, which
# of the steps that confine a child it had taken before.
traced_readers() {
  rm -f trace.*
  exits 0 strace -ff -qq -y -s 0 -o trace -e trace=execve,setsid,setresuid,dup2,read "${@:2}"
  local file
  for file in trace.*; do
    awk -v pattern="^read\\\\([0-9]+<[^>]*$1>" '
      /^execve\(/ { ours = $0 ~ /spxsign/; started = 1 }
      /^dup2\(0<pipe.*, 2/ { steps = steps " quiet" }
      /^setsid\(/ { steps = steps " detached" }
      /^setresuid\([1-9]/ { steps = steps " unprivileged" }
      $0 ~ pattern && (ours || steps ~ /detached/) { print "reader" steps; exit }' "$file"
  done | sort -u
}

publish 1.0
archive=$PWD/www/other build 1.0 tool
enrolled_client
add_source_line "${mirror%/*}/other"
updates_to 1.0
confined='reader quiet detached unprivileged'
equal "$(traced_readers _Packages apt-get install -y demo tool)" "$confined"
equal "$(traced_readers _Packages spxsign apt status)" "$confined"

# A local package is checked in the same way, even in a folder that only root can enter.
mkdir -m 700 private
make_deb private/local_1.0_all.deb local 1.0
succeeds sign -k publisher.key private/local_1.0_all.deb
equal "$(traced_readers '(deb|spxsig)' apt-get install -y ./private/local_1.0_all.deb)" "$confined"
