# shellcheck shell=bash
# What the stories about tokens share. The token is called "test token", and the file "pin" has its PIN.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

[[ -x $(dirname "$SPXSIGN")/spxsign-pkcs11 ]] || skip 'spxsign-pkcs11 was not built'
echo 'horse-1234' >pin
echo text >file
with_pin=(--passphrase-file pin)
quick=(-a SLH-DSA-SHA2-128f)

# uri LABEL: of that key, in $module.
uri() { echo "pkcs11:token=test%20token;object=$1?module-path=$module"; }

# use_mock: makes $module the one of mock.cpp.
use_mock() {
  module=$(realpath "$(dirname "$SPXSIGN")/../../tests/stories/token/mock.so")
  present "$module"
  export MOCK_TOKEN=$PWD/token MOCK_SIGNER=${module%.so}-signer
  mkdir token
  cp pin token
}

# fault [NAME]: from now on the mock misbehaves in that way, or not at all. Its log starts anew.
fault() {
  echo "${1:-}" >token/fault
  : >token/log
}

logins_were() { equal "$(grep -c login token/log)" "$1"; }

# does_every_job: a key is made in the token, and signs files, a repository, a request, a keyring and a revocation.
does_every_job() {
  local key root
  key=$(uri release) root=$(uri root)
  succeeds --json keygen release --token "$key" "${quick[@]}" "${with_pin[@]}"
  json_is '[.fingerprint, .algorithm, .public, .changed]' "[\"$(fingerprint release)\",\"SLH-DSA-SHA2-128f\",\"release.pub\",true]"
  absent release.key
  succeeds keygen root --token "$root" "${quick[@]}" "${with_pin[@]}" --label 'Our root'
  grep -qx 'Label: Our root' root.pub
  refuses 4 exists keygen again --token "$key" "${quick[@]}" "${with_pin[@]}"
  absent again.pub

  # The public half needs no PIN.
  succeeds key public "$key"
  same "$stdout" release.pub
  succeeds key export "$key" --public
  equal "$(cat "$stdout")" "$(spxsign key export release.pub)"
  refuses 2 usage key public "pkcs11:?module-path=$module"
  stderr_has 'more than one key'

  local name
  for name in a b c d; do echo "$name" >"$name"; done
  succeeds sign -k "$key" "${with_pin[@]}" -j 4 a b c d
  succeeds verify -p release.pub a b c d
  succeeds sign -k "${key/;/;type=private;}" --passphrase-command 'cat pin' --batch a b
  succeeds verify -p release.pub a b
  refuses 4 passphrase sign -k "$key" --passphrase-command 'echo horse-4321' file
  stderr_has 'the PIN is wrong'
  absent file.spxsig

  export SOURCE_DATE_EPOCH=1700000000
  for name in 1 2; do
    succeeds sign -k "$key" "${with_pin[@]}" file -o "hedged-$name"
    succeeds sign -k "$key" "${with_pin[@]}" file -o "fixed-$name" --deterministic
  done
  unset SOURCE_DATE_EPOCH
  same fixed-1 fixed-2
  ! cmp -s hedged-1 hedged-2 || fail 'two hedged signatures are the same'

  mkdir -p repo/dists/stable/main/binary-all
  : >repo/dists/stable/main/binary-all/Packages
  printf 'Origin: Tests\nSuite: stable\nDate: %s\nSHA256:\n %.64s 0 main/binary-all/Packages\n' \
    "$(date -Ru)" "$(sha256sum </dev/null)" >repo/dists/stable/Release
  succeeds repo sign repo -k "$key" "${with_pin[@]}" --expires 7d
  succeeds repo verify repo -p release.pub

  succeeds request create -p release.pub -o request file
  succeeds request sign -k "$key" "${with_pin[@]}" --yes -o response request
  succeeds request apply response

  succeeds keyring init team.keyring --name team --root root.pub
  succeeds keyring add team.keyring release.pub
  succeeds keyring sign team.keyring -k "$root" "${with_pin[@]}" --yes
  succeeds trust add team.keyring --yes
  succeeds verify file
  succeeds key revoke -k "$key" "${with_pin[@]}" -o release.revocation
  succeeds trust update release.revocation
  refuses 3 revoked verify file
  rm -r "$(dirname "$SPXSIGN_STORE")"
}

# start_server URI OPTION...: on the Unix socket "socket".
start_server() {
  spxsign serve --socket socket -k "$@" >served 2>&1 &
  at_exit "kill $!; wait $!"
  local tries=0
  until grep -qs signs served; do
    ((++tries < 600)) || fail "serve did not start: $(cat served)"
    sleep 0.1
  done
}

serves_many_at_once() {
  local name names=(many-{1..6})
  for name in "${names[@]}"; do echo "$name" >"$name"; done
  exits 0 xargs -n 1 -P 6 spxsign sign -k unix:socket <<<"${names[*]}"
  succeeds verify -p release.pub "${names[@]}"
}
