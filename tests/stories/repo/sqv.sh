#!/bin/bash
# On a machine without gpgv, as Debian 13 is, sqv checks an archive's own signature.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
needs sqv
make_key publisher
mkdir -p programs "$scratch/no-apt/etc/apt/apt.conf.d"
ln -s "$(command -v sqv)" programs
gpg --batch --quiet --passphrase '' --quick-generate-key other@example.org ed25519 sign never 2>/dev/null
gpg --export other@example.org >other.gpg

# gives STATUS REASON KEYRING...
gives() {
  rm -rf out
  local keyrings=("${@:3}")
  exits "$1" env PATH="$PWD/programs" "$SPXSIGN" repo sign --json -k publisher.key --expires 1d --output out \
    "${keyrings[@]/#/--openpgp-keyring=}" "$archive"
  json_is .reason "$2"
}

# Blanks at the ends of lines, an empty last line and CRs are part of the framing.
FIELDS=$'Label: blanks \t' build 1.0
echo >>"$stable/Release"
sign_openpgp
gives 0 ok other.gpg openpgp.gpg
gives 3 unknown other.gpg
sed -i 's/$/\r/' "$stable/InRelease"
gives 0 ok openpgp.gpg

# One known signer among several is enough, as on Debian's releases.
gpg --batch --yes --clearsign -u archive@example.org -u other@example.org --output "$stable/InRelease" "$stable/Release"
gives 0 ok other.gpg
save good
sed -i 's/^Origin: .*/Origin: Forged/' "$stable"/{InRelease,Release}
gives 3 unknown openpgp.gpg

# Nor does a signature block count that carries a genuine message of its own.
sed -i '/^-----BEGIN PGP SIGNATURE/,$d' "$stable/InRelease"
gpg --batch --armor --sign <"$scratch/saved-good/dists/stable/Release" | sed 's/PGP MESSAGE/PGP SIGNATURE/' >>"$stable/InRelease"
gives 3 unknown openpgp.gpg
rm "$stable/InRelease"
gives 3 unknown openpgp.gpg
restore good
rm "$stable/InRelease"
gives 0 ok openpgp.gpg

# A verifier that breaks, or none, is no answer.
rm programs/sqv
gives 4 unreadable openpgp.gpg
printf '#!/bin/sh\nexit 101\n' | install /dev/stdin programs/sqv
gives 4 unreadable openpgp.gpg
