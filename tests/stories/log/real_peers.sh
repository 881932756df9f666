# shellcheck shell=bash
# What the stories with other people's log programs share. SPXSIGN_LOG_PEERS names the folder that holds those.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"
peers=${SPXSIGN_LOG_PEERS:-}

needs_peers() {
  local program
  for program; do
    [[ -n $peers && -x $peers/$program ]] || skip "SPXSIGN_LOG_PEERS names no folder with $program"
  done
}

make_key publisher
new_log log
key=$(log_key)
names=()

free_port() { /usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'; }

# add_witness NAME KEY PORT
add_witness() {
  mkdir "$1"
  echo "$2" >"$1/vkey"
  echo "$3" >"$1/port"
  names+=("$1")
  await curl --disable --silent --output /dev/null "http://127.0.0.1:$3/"
}

# cosigning_key NAME BASE64: the key for cosignatures that ends in the same 32 bytes.
cosigning_key() {
  { printf '\4' && base64 -d <<<"$2" | tail -c 32; } >typed
  echo "$1+$({ echo "$1" && cat typed; } | sha256sum | cut -c-8)+$(base64 <typed)"
}

start_litewitness() {
  local port
  needs_peers litewitness witnessctl
  needs ssh-agent ssh-add ssh-keygen
  ssh-keygen -q -t ed25519 -N '' -f lite.key
  ssh-agent -D -a "$PWD/agent" >/dev/null &
  at_exit "kill $!"
  await test -S agent
  SSH_AUTH_SOCK=$PWD/agent ssh-add -q lite.key
  exits 0 "$peers/witnessctl" add-log -db lite.db -origin example.org/log
  exits 0 "$peers/witnessctl" add-key -db lite.db -origin example.org/log -key "$key"
  port=$(free_port)
  "$peers/litewitness" -db lite.db -name witness.example/lite -ssh-agent "$PWD/agent" -listen "127.0.0.1:$port" \
    -key "$(ssh-keygen -lf lite.key.pub | cut -d' ' -f2)" 2>lite.log &
  at_exit "kill $!"
  add_witness lite "$(cosigning_key witness.example/lite "$(cut -d' ' -f2 lite.key.pub)")" "$port"
}

logged() { succeeds sign -k publisher.key --log log "$@"; }

# Logs 300 files with the witnesses that were added, and leaves a backup of the log as it was after three.
fill_log() {
  local number
  witnessed_by log all "${names[@]}"
  demand_log log
  mkdir files
  for number in {1..300}; do echo "$number" >"files/$number"; done
  logged files/{1..3}
  cp -a log backup
  logged --batch files/{4..298}

  # They miss a checkpoint, and are brought up to date.
  cp log/policy policy
  printf '%s\n' "log $key" 'quorum none' >log/policy
  logged files/299
  cp policy log/policy
  logged files/{299,300}
  succeeds verify -p example.keyring files/{1,4,256,257,300}
  equal "$(grep -c '^— ' log/public/checkpoint)" $((1 + ${#names[@]}))
}

# Each witness tells the backup that it is behind, and then that it has forked.
backup_is_refused() {
  local name
  refuses 3 conflict sign -k publisher.key --log backup files/1
  for name in "${names[@]}"; do stderr_has "witness $name: it has cosigned size 301"; done
  rm backup/alarm
  printf '%s\n' "log $key" 'quorum none' >backup/policy
  succeeds sign -k publisher.key --log backup --batch --comment forked files/{1..298}
  cp policy backup/policy
  refuses 3 conflict sign -k publisher.key --log backup files/1
  for name in "${names[@]}"; do stderr_has "witness $name: it has cosigned another root than ours at size 301"; done
}
