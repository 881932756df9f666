#!/bin/bash
# An enrolled source works through apt-cacher-ng with the setting that we ship, and the refusal names it.
# shellcheck source=tests/stories/guides/fleet_page.sh
source "$(dirname "$0")/fleet_page.sh"
PATH=$PATH:/usr/sbin
needs apt-cacher-ng

# apt-cacher-ng 3.7.4 fails on the high ports that the kernel hands out, so it and its mirror get lower ones.
low_port() {
  /usr/bin/python3 -c '
import contextlib, os, socket
for port in range(20000 + os.getpid() % 10000, 32000):
    with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
        print(port)
        break'
}

# wait_for PORT OUTPUT
wait_for() {
  for _ in {1..300}; do
    ! (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null || return 0
    sleep 0.05
  done
  fail "a server does not start: $(cat "$2")"
}

port=$(low_port)
mirror=http://127.0.0.1:$port/debian
signatures_url=http://127.0.0.1:$port/signatures
/usr/bin/python3 -m http.server --bind 127.0.0.1 --directory www "$port" &>web.log &
at_exit "kill $!"
wait_for "$port" web.log

proxy_port=$(low_port)
mkdir -p acng/{conf,cache,log}
printf '%s\n' "CacheDir: $PWD/acng/cache" "LogDir: $PWD/acng/log" "Port: $proxy_port" 'BindAddress: 127.0.0.1' 'SocketPath:' \
  "AllowUserPorts: $port" 'ForeGround: 1' 'FreshIndexMaxAge: 0' >acng/conf/acng.conf

start_proxy() {
  apt-cacher-ng -c acng/conf &>acng/output &
  proxy=$!
  wait_for "$proxy_port" acng/output
}
# shellcheck disable=SC2016
at_exit 'kill "$proxy"'
proxied_client() {
  fleet_client
  configure "Acquire::http::Proxy \"http://127.0.0.1:$proxy_port\";"
}

# HTTP tells a file's age to the second, so each file that changes gets a time of its own.
age=100
stamp() {
  age=$((age - 1))
  find www -type f -newermt '-30 minutes' -exec touch -d "$age hours ago" {} +
}

upstream 1.0
countersign
stamp
start_proxy
proxied_client
update_refused unreadable
apt_said /usr/share/spxsign/apt-cacher-ng.conf

kill "$proxy"
wait "$proxy" || true
cp "$project/integration/apt-cacher-ng.conf" acng/conf/spxsign.conf
start_proxy
updates_to 1.0
stderr_lacks 'W: '
installs 1.0

# The kept release gets through, and so do a new signature and a renewed one.
upstream 2.0
stamp
proxied_client
updates_to 1.0
countersign
stamp
updates_to 2.0
succeeds repo sign "$mirror" --suite stable --output "$signatures/debian" -k countersign.key --expires 30d \
  --openpgp-keyring "$openpgp_keyring"
stamp
succeeds repo verify "$mirror" --suite stable --signatures "$signatures_url/debian" -p countersign.pub --at 20d
equal "$(find acng/cache -name Release.spxsig | wc -l)" 1
