# shellcheck shell=bash
# The verbs of the command-line stories. Sourcing this moves to a fresh folder with a trust store of its own.
# Run one story alone with: SPXSIGN=build/src/tool/spxsign bash tests/stories/TOPIC/STORY.sh
set -euo pipefail

SPXSIGN=$(realpath "${SPXSIGN:?name the program to test}")
# The other programs are built beside it.
SPXSIGNV=$(dirname "$SPXSIGN")/spxsignv
SPXSIGN_APT=$(dirname "$SPXSIGN")/spxsign-apt
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
scratch=$(mktemp -d)
chmod 755 "$scratch"
stdout=$scratch/stdout
stderr=$scratch/stderr
export SPXSIGN SPXSIGNV SPXSIGN_APT project
export HOME=$scratch/home SPXSIGN_STORE=$scratch/store/trust.db LC_ALL=C
# trust check asks apt where its store is, and must not find this machine's.
export APT_CONFIG=$scratch/apt.conf
echo "Dir \"$scratch/no-apt\";" >"$APT_CONFIG"
unset XDG_DATA_HOME SOURCE_DATE_EPOCH NO_COLOR
umask 022
mkdir "$HOME" "$scratch/work" "$scratch/bin"
ln -s "$SPXSIGN" "$scratch/bin/spxsign"
ln -s "$SPXSIGNV" "$scratch/bin/spxsignv"
PATH=$scratch/bin:$PATH
cd "$scratch/work"
exec </dev/null

cleanups=()
# at_exit COMMAND: runs it when the story ends, however it ends.
at_exit() { cleanups+=("$1"); }
finish() {
  local cleanup
  for cleanup in "${cleanups[@]}"; do eval "$cleanup" || true; done
  cd /
  # A daemon that was told to stop may still be removing its sockets. If a file stays locked, rm says so.
  chmod -R u+rwX "$scratch" 2>/dev/null || true
  rm -rf "$scratch"
}
trap finish EXIT

# fail MESSAGE: ends the story, showing where it stood and what the last command said.
fail() {
  local depth=0
  {
    echo "FAILED: $*"
    while caller $((depth++)); do :; done
    tail -n 30 "$stdout" "$stderr" | cut -c1-400 | cat -v
  } >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# needs PROGRAM...
needs() {
  local program
  for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# exits STATUS COMMAND...: runs any command and keeps what it printed.
exits() {
  local wanted=$1 status=0
  shift
  "$@" >"$stdout" 2>"$stderr" || status=$?
  [[ $status == "$wanted" ]] || fail "exit $status, not $wanted: $*"
}

# succeeds ARGUMENT... and fails STATUS ARGUMENT...: the same for spxsign.
succeeds() { exits 0 spxsign "$@"; }
fails() { exits "$1" spxsign "${@:2}"; }

# refuses STATUS REASON ARGUMENT...: spxsign fails with that reason, and offers a next step.
refuses() {
  fails "$1" --json "${@:3}"
  json_is "map(select(.ok | not) | .reason) | unique" "[\"$2\"]" --slurp
  stderr_has 'hint: '
}

stdout_has() { grep -qaF -- "$1" "$stdout" || fail "standard output lacks: $1"; }
stderr_has() { grep -qaF -- "$1" "$stderr" || fail "standard error lacks: $1"; }
stdout_lacks() { ! grep -qaF -- "$1" "$stdout" || fail "standard output has: $1"; }
stderr_lacks() { ! grep -qaF -- "$1" "$stderr" || fail "standard error has: $1"; }

# json_is FILTER VALUE [JQ_OPTION...]: about the last standard output.
json_is() { equal "$(jq -rc "${@:3}" "$1" "$stdout")" "$2"; }

equal() { [[ $1 == "$2" ]] || fail "got '$1', not '$2'"; }
same() { cmp -s -- "$1" "$2" || fail "$1 differs from $2"; }
present() { [[ -e $1 ]] || fail "$1 does not exist"; }
absent() { [[ ! -e $1 ]] || fail "$1 exists"; }

# flip_byte FILE OFFSET: changes the lowest bit there. A negative offset counts from the end.
flip_byte() {
  local offset=$2 byte
  ((offset >= 0)) || offset=$(($(stat -c %s -- "$1") + offset))
  byte=$(od -An -tu1 -j "$offset" -N1 -- "$1")
  printf '%b' "\\x$(printf %02x $((byte ^ 1)))" | dd of="$1" bs=1 seek="$offset" conv=notrunc status=none
}

# make_key NAME [OPTION...]: NAME.key without a passphrase, and NAME.pub.
make_key() { succeeds keygen --no-passphrase "$@"; }

# fingerprint NAME: of NAME.pub.
fingerprint() { sed -n 's/^Key: //p' "$1.pub"; }

# make_deb FILE PACKAGE VERSION [DPKG_DEB_OPTION...]: installs /usr/share/PACKAGE/content, which holds
# $CONTENT, or else the version.
make_deb() {
  local tree
  tree=$(mktemp -d -p "$scratch")
  chmod 755 "$tree"
  mkdir -p "$tree/DEBIAN" "$tree/usr/share/$2"
  echo "${CONTENT:-$3}" >"$tree/usr/share/$2/content"
  printf '%s\n' "Package: $2" "Version: $3" 'Architecture: all' 'Maintainer: Tests <tests@example.org>' \
    'Section: misc' 'Priority: optional' 'Description: a package for tests' >"$tree/DEBIAN/control"
  dpkg-deb --root-owner-group -Zgzip "${@:4}" --build "$tree" "$1" >/dev/null
}

# fenced PAGE LANGUAGE N: the Nth code block in that language.
fenced() {
  awk -v start="\`\`\`$2" -v wanted="$3" '/^```$/ { inside = 0 } inside; $0 == start { inside = ++count == wanted }' "$project/$1"
}

# is_sanitized: whether the program was built with a sanitizer that reserves address space.
is_sanitized() { grep -qaE '__[at]san_init' "$SPXSIGN"; }
