#!/usr/bin/env bash
# Keys and signatures pass between spxsign and OpenSSL, both ways.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

openssl=${SPXSIGN_OPENSSL:-openssl}
"$openssl" list -signature-algorithms 2>/dev/null | grep SLH-DSA >/dev/null ||
  skip 'needs OpenSSL 3.5 or later, on PATH or in SPXSIGN_OPENSSL'
echo data >file

for algorithm in SLH-DSA-{SHA2,SHAKE}-{128,192,256}{s,f}; do
  rm -f -- *.key *.pub *.pem *.der
  exits 0 "$openssl" genpkey -algorithm "$algorithm" -out secret.pem
  exits 0 "$openssl" pkey -in secret.pem -pubout -out public.pem
  exits 0 "$openssl" pkey -in secret.pem -pubout -outform DER -out public.der
  succeeds --json key import public.der -o theirs
  json_is .algorithm "$algorithm"
  succeeds key export theirs.pub
  same "$stdout" public.pem
  [[ $algorithm == *f || $algorithm == *SHA2-128s ]] || continue # The small sets differ only in being slow.

  exits 0 "$openssl" pkey -in secret.pem -outform DER -out secret.der
  succeeds key import secret.pem -o ours --no-passphrase
  same ours.pub theirs.pub
  succeeds key export ours.key -o again.pem
  succeeds key export ours.key -o again.der --format der
  same again.pem secret.pem
  same again.der secret.der

  # The statement is all up to the first empty line, and the rest is the bare signature.
  succeeds sign -k ours.key file
  sed '/^$/q' file.spxsig >statement
  tail -c "$(sed -n 's/^Length: //p' statement)" file.spxsig >signature
  exits 0 "$openssl" pkeyutl -verify -pubin -inkey public.pem -in statement -sigfile signature -pkeyopt context-string:spxsign
  exits 1 "$openssl" pkeyutl -verify -pubin -inkey public.pem -in statement -sigfile signature

  exits 0 "$openssl" pkeyutl -sign -inkey secret.pem -in statement -out signature -pkeyopt context-string:spxsign
  cat statement signature >file.spxsig
  succeeds verify -p theirs.pub file
done

exits 0 "$openssl" genpkey -algorithm ED25519 -out other.pem
refuses 4 malformed key import other.pem -o other --no-passphrase
exits 0 "$openssl" pkey -in secret.pem -aes256 -passout pass:word -out locked.pem
refuses 4 unsupported key import locked.pem -o other --no-passphrase
