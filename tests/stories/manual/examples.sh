#!/bin/bash
# The examples of spxsign(1) work, one after the other.
# shellcheck source=tests/stories/manual/page.sh
source "$(dirname "$0")/page.sh"

# example N: the Nth display, with its roff escapes undone.
example() {
  awk -v wanted="$1" '/^\.Ed/ { inside = 0 } inside; /^\.Bd/ { inside = ++count == wanted }' "$project/man/spxsign.1" |
    sed 's/\\e/\\/g'
}
equal "$(grep -c '^\.Bd' "$project/man/spxsign.1")" 5

mkdir pool
make_deb hello_1.0_all.deb hello 1.0
make_deb pool/hello-data_1.0_all.deb hello-data 1.0
make_deb pool/hello-doc_1.0_all.deb hello-doc 1.0
tar -czf hello-1.0.tar.gz pool

follow_typing secret "$(example 1)"
stdout_has 'hello_1.0_all.deb: good signature'
follow "$(example 2)"
stdout_has 'trusted as release'
follow_typing secret "$(example 3)"
equal "$(grep -cv 'signed in' "$stdout")" 0
present pool/hello-doc_1.0_all.deb.spxsig
follow_typing secret "$(example 4)"
stdout_has 'hello-1.0.tar.gz: matches the list'
follow_typing secret "$(example 5)"
refuses 3 revoked verify --trust example hello_1.0_all.deb
