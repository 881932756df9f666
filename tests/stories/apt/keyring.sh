# shellcheck shell=bash
# A release team's side, for stories: the keyring "ring", whose roots are keys called root-N.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "${BASH_SOURCE[0]}")/client.sh"
export TRUSTED=ring

# approve KEYRING ROOT...: those roots sign its draft.
approve() {
  local signer
  for signer in "${@:2}"; do succeeds keyring sign --yes "$1" -k "$signer.key"; done
}

# start_ring [OPTION...]: a draft with one root, and publisher.pub to sign with.
start_ring() {
  make_key root-1
  succeeds keyring init ring --name example --root root-1.pub "$@"
  succeeds keyring add ring publisher.pub
}

# sign_by_force KEY [KEYRING]: signs as a thief would, whatever the keyring says, and serves that keyring or none.
sign_by_force() {
  rm -f "$stable/Release.keyring"
  sign_with "$1"
  (($# == 1)) || cp "$2" "$stable/Release.keyring"
}

# save_client NAME and restore_client NAME: the whole system.
save_client() { cp -a "$root" "$scratch/client-$1"; }
restore_client() {
  rm -rf "$root"
  cp -a "$scratch/client-$1" "$root"
}

# ship KEYRING: installs it as a vendor's package would.
ship() { install -Dm644 "$1" "$root/usr/share/keyrings/example.keyring"; }

# vendor_client KEYRING: a new client that got its source and enrolment from a package, and ran no command.
vendor_client() {
  enrolled_client
  rm -r "$root/etc/spxsign" "$(dirname "$SPXSIGN_STORE")"
  ship "$1"
  mkdir -p "$root/usr/share/spxsign/sources.d"
  printf '%s\n' 'spxsign-enrolment: 1' "URI: $mirror" 'Origin: Example' 'Keyring: /usr/share/keyrings/example.keyring' \
    >"$root/usr/share/spxsign/sources.d/example.enrolment"
}

# make_certificate NAME [LIFETIME]: a new OpenPGP key, and its certificate in NAME.gpg.
make_certificate() {
  gpg --batch --quiet --passphrase '' --quick-generate-key "<$1@example.org>" ed25519 sign "${2:-never}" 2>/dev/null
  gpg --export "<$1@example.org>" >"$1.gpg"
}

# use_certificate NAME: releases are signed with that OpenPGP key from now on.
use_certificate() { echo "local-user <$1@example.org>" >"$GNUPGHOME/gpg.conf"; }

# certificate_fingerprint NAME
certificate_fingerprint() { gpg --show-keys --with-colons "$1.gpg" | awk -F: '$1 == "fpr" { print $10; exit }'; }

# certificate_file KEYRING: where a client keeps its certificates.
certificate_file() { echo "$root/var/lib/spxsign/openpgp/$(sed '/^Signature:/,$d' "$1" | sha256sum | cut -c-32).gpg"; }

# stays_at VERSION: apt takes no new release. For a bad OpenPGP signature its status differs between versions.
stays_at() {
  apt-get update >"$stdout" 2>"$stderr" || true
  equal "$(candidate)" "$1"
}
