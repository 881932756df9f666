# shellcheck shell=bash
# What the demonstration and the tests share: Debian's packages, and the optimised build in build/.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

build_packages=(g++ meson ninja-build pkg-config libarchive-dev libcli11-dev libqrencode-dev libsodium-dev
  libbz2-dev liblz4-dev liblzma-dev libsqlite3-dev libzstd-dev nlohmann-json3-dev zlib1g-dev)

# install_packages PACKAGE...: those of them, and of the build's, that are missing.
install_packages() {
  local package missing=() sudo=()
  for package in "${build_packages[@]}" "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing the missing Debian packages${sudo:+, through sudo}: ${missing[*]}"
  "${sudo[@]}" apt-get -q update
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qy -o DPkg::Lock::Timeout=600 install \
    --no-install-recommends "${missing[@]}"
}

# build MESON_OPTION... -- TARGET...: one compiler run for each layer, since headers take most of the time.
build() {
  local options=()
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  if [[ -e $project/build/build.ninja ]]; then
    meson configure "$project/build" "${options[@]}"
  else
    meson setup "$project/build" "$project" -Dunity=on -Dunity_size=1000 "${options[@]}"
  fi
  ninja -C "$project/build" "${@:2}"
}
