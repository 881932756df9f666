#!/bin/bash
# With apt policy --check-dpkg, dpkg itself refuses what the gate would, and takes what the gate has passed.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs mount unshare
unshare=(unshare --mount)
((EUID == 0)) || unshare+=(--map-root-user)
"${unshare[@]}" true 2>/dev/null || skip 'no mount namespace is to be had'

# dpkg reads /etc/dpkg whatever its --root. This one sees the private root's folder there, and its sbin in PATH.
install /dev/stdin "$scratch/bin/private-dpkg" <<EOF
#!/bin/sh
exec ${unshare[*]} sh -c \
  'mount --bind "$root/etc/dpkg" /etc/dpkg && PATH=$root/usr/sbin:/usr/sbin:/usr/bin:/sbin:/bin exec dpkg "\$@"' - "\$@"
EOF
dpkg_exits() { exits "$1" private-dpkg --root="$root" --log=/dev/null --force-unsafe-io "${@:2}"; }

# dpkg_refuses TEXT FILE
dpkg_refuses() {
  local before
  before=$(cat "$root"/usr/share/*/content | cksum)
  dpkg_exits 1 --install "$2"
  stderr_has "$1"
  equal "$(cat "$root"/usr/share/*/content | cksum)" "$before"
}

# status_is STATUS STATE
status_is() {
  fails "$1" --json apt status
  json_is 'select(.type == "dpkg") | .state' "$2"
}

publish 1.0
enrolled_client
configure "Dir::Bin::dpkg \"$scratch/bin/private-dpkg\";"
options=$root/etc/dpkg/dpkg.cfg
mkdir -p "$options.d"
printf '# As in Debian.\nno-debsig\n' | tee debian.cfg >"$options"
updates_to 1.0
make_deb tool.deb tool 1
succeeds apt policy --require-all
dpkg_exits 0 --install tool.deb
status_is 0 ''

for changed in true false; do
  succeeds --json apt policy --check-dpkg
  json_is '[.check_dpkg, .require_all, .changed]' "[true,true,$changed]"
done
status_is 0 protected
succeeds apt status --prometheus
stdout_has 'spxsign_apt_dpkg_check 1'

# A local file needs a signature that holds, or an enrolled source that lists it.
make_deb tool.deb tool 2
dpkg_refuses 'no enrolled source offers tool 2' tool.deb
succeeds sign -k publisher.key tool.deb
dpkg_exits 0 --install tool.deb
equal "$(content_of tool)" 2
make_deb tool.deb tool 3
dpkg_refuses 'do not match' tool.deb
rm tool.deb.spxsig
dpkg_exits 0 --install "$archive/pool/stable/demo_1.0_all.deb"
CONTENT=forged make_deb demo.deb demo 1.0
dpkg_refuses 'is not the demo 1.0' demo.deb

# What the gate passes goes through, also when apt hands dpkg a folder of links. Its leave ends with that apt.
installs 1.0
exits 0 apt-get install -y ./tool.deb -o Spxsign::Require-All=false \
  -o DPkg::Install::Recursive=true -o DPkg::Install::Recursive::Force=true -o DPkg::Install::Recursive::Minimum=0
apt_said /apt-dpkg-install-
equal "$(content_of tool)" 3
dpkg_refuses 'no enrolled source offers tool 3' tool.deb
dpkg_exits 0 --install --no-debsig tool.deb

# Without --require-all it is as lenient as the gate.
succeeds apt policy --no-require-all
dpkg_exits 0 --install tool.deb
dpkg_refuses 'is not the demo 1.0' demo.deb

# dpkg skips the check in silence in each of these cases, so the status is red.
link=$root/usr/sbin/debsig-verify
for damage in "cp debian.cfg $options" "echo no-debsig >$options.d/local" "rm $link" "ln -sf /gone/spxsign-apt $link"; do
  eval "$damage"
  dpkg_exits 0 --install demo.deb
  status_is 3 broken
  succeeds apt policy --check-dpkg
  dpkg_refuses 'is not the demo 1.0' demo.deb
done
for line in force-all 'force depends,bad-verify'; do
  echo "$line" >"$options.d/local"
  dpkg_exits 0 --install demo.deb
  status_is 3 broken
done
mv "$options.d/local" "$options.d/local.dpkg-old"
status_is 0 protected

for changed in true false; do
  succeeds --json apt policy --no-check-dpkg
  json_is '[.check_dpkg, .changed]' "[false,$changed]"
done
same "$options" debian.cfg
absent "$link"

# It does not take the place of the real debsig-verify.
install -D /dev/null "$root/usr/bin/debsig-verify"
refuses 3 conflict apt policy --check-dpkg
same "$options" debian.cfg
