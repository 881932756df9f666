# shellcheck shell=bash
# An administrator's side, for stories: real apt and dpkg in a private root, and a mirror on loopback.
mirror_program=$(realpath "$(dirname "${BASH_SOURCE[0]}")/mirror.py")
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "${BASH_SOURCE[0]}")/archive.sh"
needs apt-get dpkg sqlite3 /usr/bin/python3
unset http_proxy https_proxy no_proxy

root=$PWD/root
lists=$root/var/lib/apt/lists
requests=$PWD/requests.log
export APT_CONFIG=$PWD/apt.conf SPXSIGN_STORE=$root/var/lib/spxsign/trust.db
: >"$APT_CONFIG"

# serve [CERTIFICATE KEY]: starts a mirror of www, or of $SERVED, and sets $port and $server.
serve() {
  mkdir -p "${SERVED:-www}"
  mkfifo "$scratch/port"
  /usr/bin/python3 "$mirror_program" "$PWD/${SERVED:-www}" "$requests" "$@" >"$scratch/port" &
  server=$!
  at_exit "kill $server 2>/dev/null"
  read -r port <"$scratch/port"
  rm "$scratch/port"
}

# another_mirror NAME: starts a mirror of the folder NAME, which logs to NAME.log, and sets $NAME to its URL.
another_mirror() {
  local port server requests=$PWD/$1.log
  SERVED=$1 serve
  printf -v "$1" http://127.0.0.1:%s "$port"
}

# sync_mirror NAME: brings that mirror in step with the repository.
sync_mirror() {
  rm -rf "$1/debian"
  cp -a "$archive" "$1/debian"
}

# fault GLOB TIMES ACTION [ARGUMENT]: scripts the first mirror, or the one that $ON names. See mirror.py.
fault() { echo "$*" >>"$(dirname "$requests")/${ON:-requests}.log.faults"; }
no_faults() { fault clear; }

# new_client: an empty system.
new_client() {
  rm -rf "$root"
  mkdir -p "$root"/{etc/apt/{apt.conf.d,preferences.d,sources.list.d},var/{lib/dpkg,log/apt}} \
    "$lists/partial" "$root/var/cache/apt/archives/partial"
  touch "$root/var/lib/dpkg/status"
  cat >"$APT_CONFIG" <<EOF
Dir "$root";
Dir::State::status "$root/var/lib/dpkg/status";
DPkg::Options { "--root=$root"; "--log=$root/var/log/dpkg.log"; "--force-not-root"; "--force-unsafe-io"; };
Dpkg::Use-Pty "false";
Acquire::Retries "0";
Acquire::Languages "none";
EOF
}

# configure LINE: adds to apt's configuration.
configure() { echo "$1" >>"$root/etc/apt/apt.conf.d/90story"; }

# add_source_line URI [OPTIONS [SUITE_AND_COMPONENTS]]
add_source_line() {
  echo "deb [signed-by=$openpgp_keyring ${2:-}] $1 ${3:-stable main}" >>"$root/etc/apt/sources.list"
}

# enrol URI [OPTION...]: trusts $TRUSTED, or else publisher.pub, for that source.
enrol() {
  succeeds trust add --yes --name example "${TRUSTED:-publisher.pub}"
  succeeds apt enable "$1" --trust example --origin Example "${@:2}"
}

# enrolled_client [URI [OPTIONS [SUITE_AND_COMPONENTS]]]: a new client with one source, enrolled.
enrolled_client() {
  new_client
  add_source_line "${1:-$mirror}" "${@:2}"
  enrol "${1:-$mirror}"
}

# trust_in_store: all of the store but the record of how updates ended, on which no decision rests.
trust_in_store() { sqlite3 "$SPXSIGN_STORE" .dump | grep -v '^INSERT INTO apt_\(successes\|setbacks\) '; }

apt_said() { grep -qaF -- "$1" "$stdout" "$stderr" || fail "apt did not say: $1"; }

# candidate [PACKAGE]: the version that apt would install, or nothing.
candidate() { apt-cache policy "${1:-demo}" 2>/dev/null | sed -n 's/^  Candidate: //p'; }

# updates_to VERSION [APT_OPTION...]
updates_to() {
  exits 0 apt-get update "${@:2}"
  equal "$(candidate)" "$1"
}

# update_fails [APT_OPTION...]: with apt's status for an error, and the candidate stays.
update_fails() {
  local before
  before=$(candidate)
  exits 100 apt-get update "$@"
  equal "$(candidate)" "$before"
}

# update_refused REASON: the same, and it is the transport that says why.
update_refused() {
  update_fails
  apt_said "spxsign refused it ($1)"
}

content_of() { cat "$root/usr/share/${1:-demo}/content" 2>/dev/null || true; }

# installs CONTENT [PACKAGE]
installs() {
  exits 0 apt-get install -y --reinstall "${2:-demo}"
  equal "$(content_of "${2:-demo}")" "$1"
}

# install_refused TEXT [ARGUMENT...]: nothing reaches dpkg.
install_refused() {
  local before
  before=$(cksum <"$root/var/lib/dpkg/status")
  (($# > 1)) || set -- "$1" demo
  exits 100 apt-get install -y --reinstall "${@:2}"
  apt_said "$1"
  equal "$(cksum <"$root/var/lib/dpkg/status")" "$before"
}

serve
mirror=http://127.0.0.1:$port/debian
make_key publisher
