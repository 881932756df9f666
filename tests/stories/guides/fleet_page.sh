# shellcheck shell=bash
# For stories that follow docs/fleet.md: a small archive on loopback stands in for Debian, and www/signatures for the
# countersigner's folder.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "${BASH_SOURCE[0]}")/../apt/client.sh"
signatures=$PWD/www/signatures
signatures_url=${mirror%/*}/signatures
make_key countersign
new_client

# as_here: puts this story's addresses and paths in place of the page's.
as_here() {
  sed "s|http://mirror.example.org/debian|$mirror|; s|mirror.example.org|127.0.0.1:$port|
    s|http://sign.example.org/signatures|$signatures_url|; s|/usr/share/keyrings/debian-archive-keyring.gpg|$openpgp_keyring|
    s|Origin: Debian|Origin: Example|; s|--origin Debian|--origin Example|; s|trixie|stable|g
    s|/srv/|$PWD/srv/|g; s|/media/|$PWD/media/|g; s|>/etc/|>$root/etc/|"
}

# block HEADING [N]
block() { "$project/tests/stories/guides/block-under" "$project/docs/fleet.md" "$@" | as_here; }

# follow STATUS HEADING [N [SED_SCRIPT]]
follow() {
  local commands
  commands=$(block "$2" "${3:-1}" | sed "${4:-}")
  exits "$1" bash -euo pipefail -c "$commands"
}

# upstream VERSION: a new release that is laid out as Debian's are, and keeps older indexes and packages as Debian does.
upstream() {
  local binary=$stable/main/binary-amd64 index
  mkdir -p "$archive/pool/main/$1" "$binary/by-hash/SHA256"
  make_deb "$archive/pool/main/$1/demo_$1_all.deb" demo "$1"
  [[ -z ${ALSO:-} ]] || make_deb "$archive/pool/main/$1/${ALSO}_$1_all.deb" "$ALSO" "$1"
  (cd "$archive" && apt-ftparchive packages "pool/main/$1" >"$binary/Packages")
  gzip -nkf "$binary/Packages"
  for index in "$binary"/Packages*; do cp "$index" "$binary/by-hash/SHA256/$(sha256sum <"$index" | cut -c-64)"; done
  FIELDS=$'Codename: stable\nAcquire-By-Hash: yes' write_release
  sed -i 's/^Architectures: .*/Architectures: amd64/' "$stable/Release"
  sign_openpgp
}

# countersign [OPTION...]
countersign() {
  succeeds repo sign "$mirror" --suite stable --output "$signatures/debian" -k countersign.key --expires 7d \
    --openpgp-keyring "$openpgp_keyring" "$@"
}

# bare_client: an empty system with the transport, the gate and the countersigner's key, and no source.
bare_client() {
  new_client
  configure 'APT::Architecture "amd64";'
  local scheme
  for scheme in http https file copy; do configure "Dir::Bin::Methods::spx+$scheme \"$SPXSIGN_APT\";"; done
  sed "s|@program@|$SPXSIGN_APT|g" "$project/src/tool/apt/50spxsign.in" >"$root/etc/apt/apt.conf.d/50spxsign"
  install -D -m 644 -t "$root/etc/spxsign/sources.d" countersign.pub
}

# fleet_client: the same, enrolled as the page says.
fleet_client() {
  bare_client
  block 'Enrol the clients' 1 >"$root/etc/spxsign/sources.d/debian.enrolment"
  block 'Enrol the clients' 2 | sed '/^$/,$d; s/ stable-updates//' >"$root/etc/apt/sources.list.d/debian.sources"
}
