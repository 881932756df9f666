#!/bin/bash
# The recipes of docs/recipes.md work. A shell stands in for Docker, and a folder for the web.
# shellcheck source=tests/stories/manual/page.sh
source "$(dirname "$0")/page.sh"

recipe() { fenced docs/recipes.md "$@"; }
equal "$(grep -c '^```.' "$project/docs/recipes.md")" 4

follow_typing 'a long passphrase' "$(recipe sh 1)"
present ci.revocation

mkdir dist
make_deb dist/hello_1.0_all.deb hello 1.0
tar -czf dist/hello-1.0.tar.gz ci.pub
SIGNING_KEY=$(cat ci.key)
rm ci.key
export SIGNING_KEY SIGNING_PASSPHRASE='a long passphrase'
follow "$(recipe sh 2)"
stdout_has 'dist/hello-1.0.tar.gz: good signature'
SIGNING_KEY='' exits 4 bash -ec "$(recipe sh 2)"

# packaging/check-lifecycle runs the lines with apt-get too, which need a system of their own.
steps=$(recipe dockerfile 1 | grep -v apt-get | "$project/tests/stories/manual/dockerfile-steps" "$scratch/image")
touch spxsign-client.deb
follow "$steps"
stdout_has 'hello_1.0_all.deb: good signature'
make_deb dist/hello_1.0_all.deb hello 0.9
succeeds sign -k env:SIGNING_KEY --passphrase-env SIGNING_PASSPHRASE dist/hello_1.0_all.deb
exits 3 bash -ec "$steps"
stderr_has '"1.0" is expected'

follow "$(recipe sh 3)"
stdout_has 'does not expire'
