#!/bin/bash
# Roots are shown what a version really does, and are stopped or warned where clients could not come back from it.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
start_ring
approve ring root-1
build 1.0
sign_with publisher --keyring ring
enrolled_client
updates_to 1.0

# A label that reads like a narrow scope stands after the real one, under which the key does sign releases.
make_key posing --label 'libfoo), which may sign deb; packages libfoo (x'
succeeds keyring add ring posing.pub
approve ring root-1
stderr_has 'SPHINCS-256, which may sign deb,tar,file,release. Its label is "libfoo), which may'
build 2.0
sign_with posing --keyring ring
updates_to 2.0

# A change of roots stays in the file for good, so it must leave room for the versions after it.
make_key root-2
cp ring large
succeeds keyring add large root-2.pub --as-root
{ printf 'Packages: ' && head -c 16M /dev/zero | tr '\0' x && echo; } >>large.draft
refuses 4 limit keyring sign --yes large -k root-1.key
stderr_has 'would leave no room for a later version'
same large ring

# The warning about a research root is true.
succeeds params list
grep -q SPHINCS+-SHA2-128f-simple "$stdout" || skip 'this build has no research tier'
make_key research --experimental -a SPHINCS+-SHA2-128f-simple
succeeds keyring add ring research.pub --as-root --experimental
stderr_has 'apt will refuse every release under this keyring for good'
approve ring root-1
stderr_has 'apt will refuse every release under this keyring for good'
succeeds keyring remove ring research.pub
approve ring root-1
build 3.0
refuses 3 experimental repo sign -k publisher.key --keyring ring --expires 60d "$archive"
sign_by_force publisher ring
update_refused experimental
