#!/bin/bash
# apt runs spxsign-apt. Configuration from 0.1.0, which names spxsign itself, goes on working.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
settings=$root/etc/apt/apt.conf.d/50spxsign

# is_protected: both the transport and the gate are at work.
is_protected() {
  restore good
  updates_to 1.0
  installs 1.0
  install_refused "$(fingerprint stranger | cut -c-8)" ./tool_1.0_all.deb
  restore forged
  update_refused altered
}

publish 1.0
save good
forge
save forged
make_key stranger
make_deb tool_1.0_all.deb tool 1.0
succeeds sign -k stranger.key tool_1.0_all.deb

enrolled_client
equal "$(grep -cF "$SPXSIGN_APT" "$settings")" 8
cp "$settings" current
is_protected

# It is not for people to run.
exits 2 "$SPXSIGN_APT" verify tool_1.0_all.deb
stderr_has 'is for apt to run'

# What 0.1.0 wrote.
cat >"$settings" <<EOF
// Written by \`spxsign apt enable\`; see spxsign-apt(8).
$(printf "Dir::Bin::Methods::spx+%s \"$SPXSIGN\";\n" http https file copy)
DPkg::Pre-Install-Pkgs:: "SPXSIGN_GATE=1 test ! -e '$SPXSIGN' || '$SPXSIGN' apt gate";
DPkg::Tools::Options::SPXSIGN_GATE=1::Version "3";
EOF
sed 1d "$settings" >by-hand
is_protected

# Enrolling again moves apt to its own program.
succeeds apt enable "$mirror" --trust example --origin Example
same "$settings" current

# A working file that someone else wrote is left alone.
cp by-hand "$settings"
succeeds apt enable "$mirror" --trust example --origin Example
same "$settings" by-hand
