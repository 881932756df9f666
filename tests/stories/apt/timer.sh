#!/bin/bash
# The Debian package's daily check, with the rights that its unit gives it, is red just when someone has to act.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs setpriv
((EUID == 0)) || skip 'only root can try other rights'
! is_sanitized || skip 'a sanitizer needs rights that the unit takes away'

unit=$project/packaging/debian/spxsign.spxsign-check.service
setting() { sed -n "s/^$1=//p" "$unit" | sed "s|/usr/bin/spxsign|$SPXSIGN|; s|/var/lib|$root&|"; }
as_nobody=(setpriv --reuid nobody --regid nogroup --clear-groups)

# What systemd would do with the unit's condition, user and capabilities.
timer() {
  local condition rights=(setpriv) capabilities
  condition=$(setting ConditionPathExists)
  [[ -z $condition || -e $condition ]] || return 0
  [[ -z $(setting DynamicUser)$(setting User) ]] || rights=("${as_nobody[@]}")
  capabilities=$(setting CapabilityBoundingSet | tr 'A-Z ' 'a-z,' | sed 's/cap_/+/g')
  "${rights[@]}" --no-new-privs --bounding-set "-all${capabilities:+,$capabilities}" sh -c "$(setting ExecStart)"
}
setpriv --bounding-set -all true || skip 'capabilities cannot be given up here'

# A source with a password in it is often kept from other users. With nothing enrolled, that hinders no check.
new_client
install -m 600 /dev/null "$root/etc/apt/sources.list.d/private.list"
install -m 755 "$SPXSIGN" program
chmod a+x "$scratch" .
exits 0 timer
exits 0 "${as_nobody[@]}" ./program trust check
stderr_has private.list

# Once something is enrolled, whoever cannot read all sources cannot say that they are well. The timer can.
publish 1.0
add_source_line "$mirror"
enrol "$mirror"
updates_to 1.0
exits 4 "${as_nobody[@]}" ./program trust check
exits 0 timer
rm "$root/etc/apt/sources.list.d/private.list"
exits 0 "${as_nobody[@]}" ./program trust check

rm "$SPXSIGN_STORE"
exits 3 timer
