# shellcheck shell=bash
# For tests of the installed package. They change the system's own apt, so they belong in a throwaway machine.
set -euxo pipefail
: "${AUTOPKGTEST_TMP:?run this with autopkgtest or packaging/check-lifecycle}"
export DEBIAN_FRONTEND=noninteractive LC_ALL=C
chmod 755 "$AUTOPKGTEST_TMP"
cd "$AUTOPKGTEST_TMP"
# An earlier test may have left a package of the same name and version, which the gate would refuse.
((EUID != 0)) || apt-get clean

# refused TEXT COMMAND...: the command fails and says so.
refused() {
  if "${@:2}" >output 2>&1; then
    cat output
    echo "FAILED: this passed: ${*:2}"
    exit 1
  fi
  cat output
  grep -qF -- "$1" output
}

version_of() { dpkg-query -Wf '${Version}' "$1"; }

# make_deb FOLDER PACKAGE VERSION
make_deb() {
  mkdir -p tree/DEBIAN "$1"
  printf '%s\n' "Package: $2" "Version: $3" 'Architecture: all' 'Maintainer: Tests <tests@example.org>' \
    'Description: a package for tests' >tree/DEBIAN/control
  dpkg-deb --root-owner-group --build tree "$1"
}

# Makes the publisher's keys, and serves the folder www at $mirror.
start_publisher() {
  export GNUPGHOME=$PWD/gnupg
  mkdir -m 700 "$GNUPGHOME"
  gpg --batch --passphrase '' --quick-generate-key 'Example <archive@example.org>' ed25519 sign never
  gpg --export >example.gpg
  spxsign keygen --no-passphrase root
  spxsign keygen --no-passphrase online
  spxsign keyring init example.keyring --name example --root root.pub
  spxsign keyring add example.keyring online.pub --kinds release
  spxsign keyring sign example.keyring -k root.key --yes

  mkdir www
  coproc { exec python3 -u -m http.server --bind 127.0.0.1 --directory www 0 2>/dev/null; }
  server_process=$!
  trap 'kill $server_process; gpgconf --kill gpg-agent' EXIT
  local port
  read -r _ _ _ _ _ port _ <&"${COPROC[0]}"
  # shellcheck disable=SC2034
  mirror=http://127.0.0.1:$port
  release_date=$(($(date +%s) - 3600))
}

# forge PACKAGE VERSION: a new release that adds this package, signed with OpenPGP alone.
forge() {
  make_deb www/pool "$1" "$2"
  release_date=$((release_date + 60))
  local suite=dists/stable architecture
  architecture=$(dpkg --print-architecture)
  (
    cd www
    mkdir -p "$suite/main/binary-$architecture"
    rm -f "$suite"/{Release,InRelease}
    apt-ftparchive packages pool >"$suite/main/binary-$architecture/Packages"
    printf '%s\n' 'Origin: Example' 'Suite: stable' 'Components: main' "Architectures: $architecture" \
      "Date: $(date -Ru -d "@$release_date")" >../Release
    apt-ftparchive release "$suite" | grep -v '^Date:' >>../Release
    mv ../Release "$suite"
    gpg --clearsign --output "$suite/InRelease" "$suite/Release"
  )
}

# publish PACKAGE VERSION: the same, signed with spxsign too.
publish() {
  forge "$@"
  spxsign repo sign -k online.key --keyring example.keyring --expires 7d www
}

enrol_example() {
  echo "deb [signed-by=$PWD/example.gpg] $mirror stable main" >/etc/apt/sources.list.d/example.list
  spxsign trust add example.keyring
  spxsign apt enable "$mirror" --trust example --origin Example
}

# installs PACKAGE VERSION
installs() {
  apt-get update
  apt-get install -y "$1"
  [[ $(version_of "$1") == "$2" ]]
}

# forgery_is_refused PACKAGE
forgery_is_refused() {
  forge "$1" 666
  refused 'spxsign refused it' apt-get update
  refused 666 apt-get install -y "$1=666"
  rm "www/pool/$1_666_all.deb"
}

# stranger_is_refused: by the gate. Leaves sideloaded_1_all.deb, and its signer's key in builder.pub.
stranger_is_refused() {
  make_deb . sideloaded 1
  spxsign keygen --no-passphrase builder
  spxsign sign -k builder.key sideloaded_1_all.deb
  refused 'not trusted' apt-get install -y ./sideloaded_1_all.deb
}
