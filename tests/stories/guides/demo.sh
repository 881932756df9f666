#!/usr/bin/env bash
# The demonstration runs, on a package of its own since tests download nothing.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_deb hello_1.0_all.deb hello 1.0
cp hello_1.0_all.deb before
exits 0 "$project/scripts/demo" hello_1.0_all.deb
stdout_has 'source.tar.gz: good signature'
stdout_has 'hello_1.0_all.deb: contents do not match the signature'
same hello_1.0_all.deb before
absent "$SPXSIGN_STORE"
