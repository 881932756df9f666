# shellcheck shell=bash
# What the demonstration, the tests and CI share: Debian's packages, the optimised build, and counting.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
# Not build/, which is left for a developer's own build, where one edit recompiles one file.
release=$project/build-release

build_packages=(g++ meson ninja-build pkg-config libarchive-dev libcli11-dev libqrencode-dev libsodium-dev
  libbz2-dev liblz4-dev liblzma-dev libp11-kit-dev libsqlite3-dev libzstd-dev nlohmann-json3-dev zlib1g-dev)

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

# build MESON_OPTION... -- TARGET...: one compiler run for each library, since headers take most of the time.
build() {
  local options=()
  while [[ $1 != -- ]]; do
    options+=("$1")
    shift
  done
  if [[ -e $release/build.ninja ]]; then
    meson configure "$release" "${options[@]}" || return
  else
    meson setup "$release" "$project" -Dunity=on -Dunity_size=1000 "${options[@]}" || return
  fi
  ninja -C "$release" "${@:2}"
}

# install_python_packages PACKAGE==VERSION...: into the build's own environment, for what Debian 12 lacks.
install_python_packages() {
  [[ -e $release/venv/bin/pip ]] || /usr/bin/python3 -m venv "$release/venv"
  "$release/venv/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# unpack_package PACKAGE: into the build's folder, for one that would start a daemon if it were installed.
unpack_package() {
  local folder=$release/unpacked/$1
  [[ ! -d $folder ]] || return 0
  mkdir -p "$folder.part"
  (cd "$folder.part" && apt-get -qq download "$1" && dpkg-deb --extract ./*.deb .) && mv "$folder.part" "$folder"
}

passed=0 skipped=0 failures=()

aside_commands=() aside_processes=()

# check_aside COMMAND...: counts as one test. It runs in the background, on the CPU time that other checks leave,
# and sum_up waits for it.
check_aside() {
  nice -n 19 "$@" >"$release/aside-${#aside_commands[@]}.log" 2>&1 &
  aside_commands+=("$*") aside_processes+=($!)
}

# check_suite BUILD COMMAND...: counts each of the Meson tests that the command runs in that build. The command itself
# counts only if it fails for another reason, such as the build, or runs no test.
check_suite() {
  local log=$1/meson-logs/testlog.json status=0 failed_before=${#failures[@]} result name
  echo "== ${*:2} (at $SECONDS s)"
  rm -f "$log"
  "${@:2}" || status=$?
  if [[ ! -s $log ]]; then
    failures+=("${*:2}")
    return
  fi
  while read -r result name; do
    case $result in
    OK) passed=$((passed + 1)) ;;
    SKIP) skipped=$((skipped + 1)) && echo "skipped in ${1##*/}: $name" ;;
    EXPECTEDFAIL) skipped=$((skipped + 1)) && echo "a target is missed in ${1##*/}: $name" ;;
    *) failures+=("${1##*/}: $name") ;;
    esac
  done < <(jq -r '.result + " " + .name' "$log" || echo UNREADABLE "$log")
  ((status == 0 || ${#failures[@]} > failed_before)) || failures+=("${*:2}")
}

# check_counted COMMAND...: for a command that ends with a line of counts, as sum_up prints it.
check_counted() {
  local log=$release/counted.log status=0 good bad unrun
  echo "== $* (at $SECONDS s)"
  "$@" | tee "$log" || status=$?
  read -r good _ bad _ unrun _ < <(tail -n 1 "$log") || true
  [[ $good$bad$unrun =~ ^[0-9]+$ ]] && passed=$((passed + good)) skipped=$((skipped + unrun)) || status=1
  ((status == 0)) || failures+=("$*")
}

# sum_up: prints the last line, and fails if anything did.
sum_up() {
  local i
  for i in "${!aside_commands[@]}"; do
    if wait "${aside_processes[i]}"; then passed=$((passed + 1)); else failures+=("${aside_commands[i]}"); fi
    echo "== ${aside_commands[i]} (done by $SECONDS s)"
    cat "$release/aside-$i.log"
  done
  echo "== done (at $SECONDS s)"
  ((${#failures[@]} == 0)) || printf 'FAILED: %s\n' "${failures[@]}"
  echo "$passed passed, ${#failures[@]} failed, $skipped skipped"
  ((${#failures[@]} == 0))
}
