# shellcheck shell=bash
# What the steps of packaging/check-fleet share.
set -euxo pipefail
export HOME=/root DEBIAN_FRONTEND=noninteractive
cd /fleet
mirror=$(cat mirror)
web=http://127.0.0.1:18080
proxy=http://127.0.0.1:13142

# as_here: puts our addresses in place of the page's.
as_here() { sed "s|http://mirror.example.org/debian|$mirror|; s|http://sign.example.org|$web|"; }

# block HEADING [N]: of docs/fleet.md.
block() { ./block-under fleet.md "$@" | as_here; }

# follow HEADING [SED_SCRIPT]: runs the first block there.
follow() {
  local commands
  commands=$(block "$1" | sed "${2:-}")
  bash -euxo pipefail -c "$commands"
}

# fails_with TEXT COMMAND...
fails_with() {
  if "${@:2}" &>output; then return 1; fi
  grep -F -- "$1" output
}

# write_sources SUITE: the page's debian.sources, and the repository that offers spxsign-client.
write_sources() {
  block 'Enrol the clients' 2 | sed "s/trixie/$1/g" >debian.sources
  printf '\n%s\n' "Types: deb
URIs: spx+$web/ours
Suites: ./
Trusted: yes" >>debian.sources
}

# through_proxy: an edit for `follow` that has mmdebstrap, and the image after it, use apt-cacher-ng.
through_proxy() { echo "s|mmdebstrap --variant|mmdebstrap --aptopt='Acquire::http::Proxy \"$proxy\"' --variant|"; }

# check_image FOLDER: it updates and installs, and refuses what nobody signed. Adds the package hello.
check_image() {
  chroot "$1" apt-get update --error-on=any
  chroot "$1" apt-get install -y --no-install-recommends hello
  chroot "$1" hello
  cp stray.deb "$1"
  fails_with 'no enrolled source offers' chroot "$1" apt-get install -y /stray.deb
}

[[ ! -e service.passed ]] || systemctl start nginx apt-cacher-ng
