#!/bin/bash
# A vendor's keyring package goes from plain to report-only to enforced, as the example's README says.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

# release_keyring_package VERSION STAGE: publishes it beside demo of the same version.
release_keyring_package() {
  local tree=$scratch/keyring-$1 script number=0
  local own=$tree/usr/share/example-archive-keyring enrolments=$tree/usr/share/spxsign/sources.d
  mkdir -p "$tree"/{DEBIAN,etc/apt/sources.list.d,usr/share/keyrings} "$own" "$enrolments" "$archive/pool/stable"
  printf '%s\n' 'Package: example-archive-keyring' "Version: $1" 'Architecture: all' \
    'Maintainer: Tests <tests@example.org>' 'Description: a keyring' >"$tree/DEBIAN/control"
  cp publisher.pub "$tree/usr/share/keyrings/example.keyring"
  sed "s,https://example.org/debian,$mirror,; s,^Signed-By: .*,Signed-By: $openpgp_keyring," \
    "$project/packaging/example-keyring/example.sources" >"$tree/etc/apt/sources.list.d/example.sources"
  sed "s,https://example.org/debian,$mirror," "$project/packaging/example-keyring/example.enrolment" >enforced
  cat enforced - <<<'Enforce: no' >report-only
  case $2 in
  plain) sed -i 's/spx+//' "$tree/etc/apt/sources.list.d/example.sources" ;;
  report-only) cp report-only "$enrolments/example.enrolment" ;;
  enforced)
    cp enforced report-only "$own"
    for script in postinst prerm; do
      number=$((number + 1))
      fenced packaging/example-keyring/README.md sh $number | sed "s,example.org/debian,${mirror#*//}," |
        install /dev/stdin "$tree/DEBIAN/$script"
    done
    ;;
  esac
  dpkg-deb --root-owner-group -Zgzip --build "$tree" "$archive/pool/stable" >/dev/null
  publish "$1"
  save "$1"
}

# upgrades_to VERSION STATE
upgrades_to() {
  restore "$1"
  updates_to "$1"
  exits 0 apt-get install -y example-archive-keyring demo
  cp "$stderr" upgrade.log
  updates_to "$1"
  installs "$1"
  spxsign --json apt status >"$stdout" 2>"$stderr"
  json_is .state "$2"
}

# A machine with the transport and the gate, and with the vendor's first package.
new_customer() {
  new_client
  configure 'DPkg::Options:: "--force-script-chrootless";'
  succeeds apt policy --require-all
  succeeds apt policy --no-require-all
  exits 0 apt-get install -y "$scratch/saved-1/pool/stable/example-archive-keyring_1_all.deb"
}

release_keyring_package 1 plain
release_keyring_package 2 report-only
release_keyring_package 3 enforced
release_keyring_package 4 enforced

new_customer
upgrades_to 1 unprotected
upgrades_to 2 report-only
json_is .would_refuse null
upgrades_to 3 protected
forge
update_refused altered
exits 0 apt-get purge -y example-archive-keyring
absent "$root/usr/share/spxsign/sources.d"

# This customer has a line of their own, which apt reads first. Every version still reaches them.
new_customer
add_source_line "$mirror"
upgrades_to 1 unprotected
upgrades_to 2 report-only
json_is '.would_refuse | contains("lacks spx+ at '"$root"'/etc/apt/sources.list:1")' true
upgrades_to 3 report-only
grep -qF 'spx+' upgrade.log

# Once that line is gone, the next version enforces.
rm "$root/etc/apt/sources.list"
upgrades_to 4 protected
forge
update_refused altered
