# shellcheck shell=bash
# From here on spxsign gets 512 MiB of address space and 60 s of CPU time.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

memory_cap=$((512 * 1024))
# A sanitizer reserves terabytes, so such a build runs under the cap on time alone.
if is_sanitized; then memory_cap=unlimited; fi
spxsign() (
  [[ $memory_cap == unlimited ]] || ulimit -v "$memory_cap"
  ulimit -t 60
  exec "$SPXSIGN" "$@"
)

export mib=$((1024 * 1024))

# filler BYTES [LINE]: that many bytes of one line over and over, or else of one letter.
filler() {
  if (($# > 1)); then head -c "$1" < <(yes -- "$2"); else head -c "$1" /dev/zero | tr '\0' a; fi
}

# pad_to BYTES FILE: lengthens it with empty lines.
pad_to() {
  local missing=$(($1 - $(stat -c %s "$2")))
  filler "$missing" '' >>"$2"
}

# over STATUS LIMIT ARGUMENT...: refused, with the limit named.
over() {
  refuses "$1" limit "${@:3}"
  stderr_has "$2"
}

# pack FILE CONTROL_MEMBER: a package around that member, whatever it holds.
pack() {
  needs ar
  echo 2.0 >debian-binary
  tar -cf data.tar --files-from /dev/null
  rm -f "$1"
  ar rc "$1" debian-binary "$2" data.tar
}

# start_release: suite/Release, which lists an empty index.
start_release() {
  mkdir -p suite
  : >suite/Packages
  printf 'Suite: stable\nDate: %s\nSHA256:\n %s 0 Packages\n' "$(date -Ru)" "$(sha256sum <suite/Packages | cut -c-64)" \
    >suite/Release
}

control_of() { printf '%s\n' "Package: $1" 'Version: 1' 'Architecture: all' 'Maintainer: Tests' 'Description: tests'; }

# lie_about FILE: signs it as the package hello, as a signer could who does not use 'spxsign sign'.
lie_about() {
  printf '%s\n' 'spxsign-signature: 1' 'Algorithm: SPHINCS-256' "Key: $(fingerprint key)" 'Kind: deb' "Name: $1" \
    "Size: $(stat -c %s "$1")" "SHA256: $(sha256sum <"$1" | cut -c-64)" 'Package: hello' 'Version: 1' \
    'Architecture: all' 'Created: 2020-01-01T00:00:00Z' 'Length: 41000' '' >statement
  local signer
  signer=$(dirname "$SPXSIGN")/../../tests/fuzz/sign-statement
  needs "$signer"
  "$signer" key.key statement >"$1.spxsig"
}

make_key key
succeeds trust add key.pub
