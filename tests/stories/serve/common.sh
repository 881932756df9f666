# shellcheck shell=bash
# For stories with a signer. Source lib.sh, or a file that does, first.
# shellcheck disable=SC2034,SC2154 # The story shares these variables.

# quick_key NAME
quick_key() { make_key "$1" -a SLH-DSA-SHA2-128f; }

# eventually COMMAND...: waits until it succeeds.
eventually() {
  for _ in {1..1200}; do
    ! "$@" 2>/dev/null || return 0
    sleep 0.025
  done
  fail "it never came true that: $*"
}

# start_signer NAME OPTION...: listens on NAME.sock, prints to NAME.log, and sets $signer to its process.
start_signer() {
  rm -f "$1.log"
  spxsign serve --socket "$1.sock" "${@:2}" &>"$1.log" &
  signer=$!
  at_exit "kill $signer 2>/dev/null && wait $signer"
  eventually grep -qF "$1.sock" "$1.log"
}

stop_signer() {
  kill "$signer"
  wait "$signer" || fail 'the signer did not stop in good order'
}

# via OPTION...: a value for -k that starts a signer with signer.key.
via() { echo "exec:spxsign serve --stdio -k signer.key ${*@Q}"; }

# lines FILE
lines() { wc -l <"$1"; }

# bare_release FOLDER FIELD...: a Release with these fields, which lists one empty index.
bare_release() {
  local index=main/binary-all/Packages
  [[ $1 == */dists/* ]] || index=Packages
  rm -rf "$1"
  install -D /dev/null "$1/$index"
  printf '%s\n' 'Origin: Example' "${@:2}" 'SHA256:' " $(sha256sum </dev/null | cut -c-64) 0 $index" >"$1/Release"
}
today="Date: $(date -Ru -d '1 minute ago')"
