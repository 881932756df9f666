#!/bin/bash
# Sources that apt reaches by Tor, or in an S3 bucket, are enrolled like any other.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/stories/apt/client.sh
source "$here/client.sh"
needs openssl

# is_protected URI [SUITE]: for a client that has been told how to reach it.
is_protected() {
  local -x SUITE=${2:-stable}
  add_source_line "$1" '' "$SUITE main"
  enrol "$1"
  grep -qF " spx+$1 " "$root/etc/apt/sources.list"
  publish 1.0
  updates_to 1.0
  installs 1.0
  succeeds apt status --strict
  forge
  update_refused altered
  publish 2.0
}

# tor_client PORT: apt-transport-tor is only other names for apt's own methods. Its proxy here leads to PORT.
tor_client() {
  local proxy_port
  mkfifo proxy-port
  /usr/bin/python3 "$here/socks.py" "$1" "$PWD/socks.log" >proxy-port &
  at_exit "kill $! 2>/dev/null"
  read -r proxy_port <proxy-port
  rm proxy-port
  new_client
  configure 'Dir::Bin::Methods::tor+http "http"; Dir::Bin::Methods::tor+https "https";'
  configure "Acquire::tor::Proxy \"socks5h://127.0.0.1:$proxy_port\";"
}

# Nothing listens at port 1, so a request that went round the proxy would fail.
tor_client "$port"
is_protected tor+http://localhost:1/debian
equal "$(sort -u socks.log)" localhost

# A redirect stays inside Tor, for the release and then for the indexes.
fault '/debian/*Release' 1 302 http://localhost:2/moved
updates_to 2.0
installs 2.0
no_faults

openssl req -x509 -newkey ed25519 -nodes -subj /CN=localhost -days 1 -keyout tls.key -out tls.pem 2>/dev/null
serve tls.pem tls.key
tor_client "$port"
configure "Acquire::https::CaInfo \"$PWD/tls.pem\";"
is_protected tor+https://localhost:1/debian

# The suite's name has a character that a URI escapes, and that this method must get as it is.
install /dev/stdin "$scratch/bin/s3" <<<"#!/bin/sh
exec /usr/bin/python3 '$here/bucket.py' '$PWD'"
new_client
configure "Dir::Bin::Methods::s3 \"$scratch/bin/s3\";"
is_protected s3://www/debian stable+1

# A mirror list that comes from the network could name any mirror, without the prefix.
refuses 2 usage apt enable mirror+http://localhost:1/list --trust example --origin Example
