#!/bin/bash
# Signing a repository and enrolling it survive a fault at any step.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

needs apt-config
make_key publisher
make_key retired
succeeds key revoke -k retired.key -o revocation
suite=www/dists/stable
mkdir -p "$suite/main/binary-all"
# release AGE
release() {
  : >"$suite/main/binary-all/Packages"
  printf '%s\n' 'Origin: Example' 'Suite: stable' "Date: $(date -Ru -d "$1 ago")" 'SHA256:' \
    " $(sha256sum </dev/null | cut -c-64) 0 main/binary-all/Packages" >"$suite/Release"
}
release '2 hours'
succeeds repo sign -k publisher.key --expires 2090-01-01 www
release '1 hour'

is_signed() {
  spxsign repo verify -p publisher.pub www && cmp "$suite/Release.keyring" revocation &&
    cmp "$suite/Release.spxsig" "$suite/spxsig/$(sed -n 's/^SHA256: //p' "$suite/Release.spxsig")"
}
has_whole_files() {
  cmp {"$old_state",.}/"$suite/Release.spxsig" && cmp "$suite/Release.keyring" revocation &&
    [[ -z $(find "$suite/spxsig" -name '[0-9a-f]*' -size -41000c) ]]
}
PARTLY=has_whole_files under_faults is_signed repo sign -k publisher.key --expires 2090-01-01 --revocation revocation www

# A private root, which apt-config alone ever looks at.
mkdir -p root/{etc/apt/{apt.conf.d,sources.list.d},var/lib/apt/lists}
export APT_CONFIG=$scratch/apt.conf SPXSIGN_STORE=$PWD/root/var/lib/spxsign/trust.db
echo "Dir \"$PWD/root\";" >"$APT_CONFIG"
source=file:$PWD/www
echo "deb $source stable main" >root/etc/apt/sources.list
touch root/var/lib/apt/lists/lock
succeeds trust add publisher.pub

sources_are() { [[ $(cat root/etc/apt/sources.list) == "deb $1 stable main" ]]; }
is_enrolled() { compgen -G 'root/etc/spxsign/sources.d/*.enrolment'; }
is_protected() { sources_are "spx+$source"  && is_enrolled && apt-config dump | grep SPXSIGN_GATE; }
# apt never meets a source that it cannot fetch.
is_plain() { sources_are "$source" && apt-config dump; }
PARTLY=is_plain under_faults is_protected apt enable "$source" --trust publisher --origin Example

requires_all() { apt-config dump | grep 'Require-All "true"'; }
under_faults requires_all apt policy --require-all

is_released() { is_plain && ! is_enrolled; }
PARTLY=is_plain under_faults is_released apt disable "$source"
