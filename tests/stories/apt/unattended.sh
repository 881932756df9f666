#!/bin/bash
# unattended-upgrades installs a good release and not a forged one. It ignores apt's Dir, so this story changes
# the system that it runs on, and runs only where SPXSIGN_DISPOSABLE_SYSTEM=yes says that it may.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
[[ ${SPXSIGN_DISPOSABLE_SYSTEM:-} == yes ]] || skip 'this system is not marked as disposable'
needs unattended-upgrade
unset APT_CONFIG SPXSIGN_STORE
root=

echo "deb [signed-by=$openpgp_keyring] $mirror stable main" >story.list
cat >/etc/apt/apt.conf.d/99story <<EOF
Dir::Etc::sourcelist "$PWD/story.list";
Dir::Etc::sourceparts "/dev/null";
APT::List-Cleanup "false";
Unattended-Upgrade::Origins-Pattern { "origin=Example"; };
Unattended-Upgrade::OnlyOnACPower "false";
Unattended-Upgrade::Skip-Updates-On-Metered-Connections "false";
EOF
at_exit "spxsign -q apt disable $mirror; spxsign -q --yes trust remove example; dpkg --purge demo"
at_exit "rm -f /etc/apt/apt.conf.d/99story /var/lib/apt/lists/127.0.0.1:${port}_*"

publish 1.0
enrol "$mirror"
updates_to 1.0
installs 1.0
publish 2.0
updates_to 2.0
exits 0 unattended-upgrade
equal "$(content_of)" 2.0

forge
update_refused altered
exits 0 unattended-upgrade
equal "$(content_of)" 2.0

# Past the transport, the gate still stands.
sed -i 's/spx+//' story.list
updates_to 666
exits 1 unattended-upgrade
equal "$(content_of)" 2.0
