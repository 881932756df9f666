#!/bin/bash
# A key in a token does every job that needs no secret, here with our own mock of a module.
# shellcheck source=tests/stories/token/common.sh
source "$(dirname "$0")/common.sh"
use_mock
does_every_job

# Only spxsign-pkcs11 can load a module.
needs readelf
equal "$(cd "$(dirname "$SPXSIGN")" && for program in spxsign spxsignv spxsign-apt spxsign-pkcs11; do
  if readelf --dynamic "$program" | grep -q libp11-kit; then echo "$program"; fi
done)" spxsign-pkcs11

# The recipe in the docs works as printed.
# shellcheck source=tests/stories/token/page.sh
source "$project/tests/stories/token/page.sh"
rm release.pub token/keys
follow_recipe "s/=signing/=test%20token/; s|/usr/lib/vendor/pkcs11.so|$module|; s/^spxsign/& --passphrase-file pin/" 4
