#!/bin/bash
# Three years of a vendor's repository: renewals, every kind of key replaced, and a theft. After enrolment the
# clients only ever run apt-get.
# shellcheck source=tests/stories/apt/keyring.sh
source "$(dirname "$0")/keyring.sh"
needs faketime
if is_sanitized || ! ldd "$SPXSIGN" >/dev/null 2>&1; then skip "faketime cannot move this program's clock"; fi

# The faketime program shares memory that apt's unprivileged methods cannot open, and the library alone makes some in
# each process and leaves it behind. So one faketime runs throughout, and its memory is opened to all.
# shellcheck disable=SC2016 # For the inner shell.
coproc clock { faketime -f +0 sh -c 'echo "$LD_PRELOAD $FAKETIME_SHARED"; exec cat'; }
read -r LD_PRELOAD semaphore memory <&"${clock[0]}"
chmod a+rw "/dev/shm/sem.${semaphore#/}" "/dev/shm$memory"
export LD_PRELOAD FAKETIME_SHARED="$semaphore $memory" FAKETIME=+0 NO_FAKE_STAT=1 FAKETIME_DONT_FAKE_MONOTONIC=1
on_day() {
  FAKETIME=+$1d
  today=$1
  last_date=$(date +%s)
  ((last_date -= 600))
}
# release KEY [OPTION...]: today's version, which nothing may be wrong with, reaches the client in one update.
release() {
  build "$today"
  sign_with "$1" --keyring ring --strict "${@:2}"
  arrives
}
arrives() {
  updates_to "$today"
  installs "$today"
  succeeds apt status
}

on_day 0
for name in root-1 root-2 root-3 root-4 online-1 online-2 online-3 standby; do make_key $name; done
make_certificate first 400d
use_certificate first
succeeds keyring init ring --name example --threshold 2 --root root-1.pub --root root-2.pub --root root-3.pub
for key in online-1 standby; do succeeds keyring add ring $key.pub --expires 1y; done
succeeds keyring set ring --openpgp first.gpg
approve ring root-1 root-2
enrolled_client
cp -a "$root/etc" etc.enrolled
release online-1

# The yearly renewal. After it, a second client is switched off.
on_day 340
refuses 3 expiring trust check ring
succeeds keyring renew ring --all
approve ring root-2 root-3
release online-1
save_client asleep

# The certificate expires, as nobody heeded the warning. The publisher is stopped, and replaces it.
on_day 398
release online-1
sign_with online-1 --strict
stderr_has "the OpenPGP key $(certificate_fingerprint first) expires in"
on_day 401
refuses 3 expired repo sign --strict -k online-1.key --keyring ring --expires 60d "$archive"
make_certificate second 1y
succeeds keyring set ring --openpgp second.gpg
approve ring root-1 root-3
use_certificate second
release online-1

# The signing key is replaced.
on_day 520
succeeds keyring add ring online-2.pub --expires 1y
succeeds keyring remove ring online-1.pub
approve ring root-1 root-2
release online-2

# The second renewal replaces a root, and the certificate once more.
on_day 690
make_certificate third 2y
succeeds keyring renew ring --all
succeeds keyring add ring root-4.pub --as-root
succeeds keyring remove ring root-1.pub
succeeds keyring set ring --openpgp third.gpg
approve ring root-2 root-3 root-1
use_certificate third
release online-2

# The other client wakes after more than a year. Its keyring and its certificate have both expired.
on_day 720
release online-2
restore_client asleep
fails 3 apt status
arrives

# The build machine is stolen, with both of its keys. The standby key ends the one at once.
on_day 830
succeeds key revoke --yes -k online-2.key -o online-2.revocation
release standby --revocation online-2.revocation
save honest
forge
sign_by_force online-2 ring
update_refused revoked
restore honest

# The roots end the other, which is then no help even beside a good signature of ours.
on_day 832
make_certificate fourth 2y
succeeds keyring revoke ring online-2.pub
succeeds keyring add ring online-3.pub --expires 1y
succeeds keyring set ring --openpgp fourth.gpg
approve ring root-3 root-4
use_certificate fourth
release online-3
use_certificate third
forge
sign_with online-3
stays_at 832
use_certificate fourth

on_day 1030
succeeds keyring renew ring --all
approve ring root-2 root-4
release online-3

on_day 1096
release online-3
succeeds trust check
diff -r etc.enrolled "$root/etc" >&2 || fail "the client's configuration has changed"
