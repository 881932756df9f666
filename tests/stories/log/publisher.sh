# shellcheck shell=bash disable=SC2154 # The story has sourced lib.sh.
# A log and its witnesses, for stories. Source it after lib.sh or apt/client.sh.
needs curl /usr/bin/python3
/usr/bin/python3 -c 'import cryptography' 2>/dev/null || skip 'python3-cryptography is not installed'
unset http_proxy https_proxy all_proxy ALL_PROXY

# await COMMAND...: until it succeeds, for a minute at most.
await() {
  local deadline=$((SECONDS + 60))
  until "$@"; do
    ((SECONDS < deadline)) || fail "in vain: $*"
    sleep 0.02
  done
}

# start_witnesses NAME...: each keeps its state in the folder of that name. See witness.py.
start_witnesses() {
  local name
  for name; do
    mkdir "$name"
    /usr/bin/python3 "$project/tests/stories/log/witness.py" "$PWD/$name" "witness.example/$name" 2>/dev/null &
    at_exit "kill $! 2>/dev/null"
  done
  for name; do await test -s "$name/port"; done
}

# behave WITNESS [MODE]
behave() { echo "${2:-}" >"$1/mode"; }

log_key() { sed -n 's/^log //p' "${1:-log}/policy"; }
log_size() { sed -n 2p "${1:-log}/public/checkpoint"; }

# witnessed_by LOG NEEDED WITNESS...: writes the log's policy, and tells each witness of the log.
witnessed_by() {
  local key name
  key=$(log_key "$1")
  {
    echo "log $key"
    for name in "${@:3}"; do
      echo "$key" >"$name/log"
      echo "witness $name $(<"$name/vkey") http://127.0.0.1:$(<"$name/port")/"
    done
    printf '%s\n' "group enough $2 ${*:3}" 'quorum enough'
  } >"$1/policy"
}

# new_log LOG [NEEDED WITNESS...]
new_log() {
  succeeds log init "$1" --origin "example.org/$1"
  (($# == 1)) || witnessed_by "$@"
}

# demand_log LOG [SIGNER]: a version of example.keyring with that log's policy. The first one has SIGNER.pub in it.
demand_log() {
  if [[ ! -e example.keyring ]]; then
    make_key root -a SLH-DSA-SHA2-128f
    succeeds keyring init example.keyring --name example --root root.pub
    succeeds keyring add example.keyring "${2:-publisher}.pub"
  fi
  succeeds keyring set example.keyring --log-policy "$1/policy"
  succeeds keyring sign example.keyring -k root.key
}

# proof_in SIGNATURE: the text of the first proof in a file that is not armored.
proof_in() { sed -n '/^Type: tlog-proof$/,/^$/{/^ /p; /^$/q}' "$1" | tr -d ' ' | base64 -d; }
index_in() { proof_in "$1" | sed -n 's/^index //p'; }

# logged_kinds [LOG]: of its entries, which must be fewer than 256.
logged_kinds() { sed -n 's/^Kind: //p' "${1:-log}/public/tile/entries/000.p/$(log_size "$@")" | xargs; }

# files_of FOLDER: a line for each, by which any change shows.
files_of() { find "$1" -type f ! -name lock -exec cksum {} + | sort -k3; }
