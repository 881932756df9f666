#!/bin/bash
# Standard input and output, pipes, and operands from a list.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
succeeds trust add key.pub
make_deb hello_1_all.deb hello 1

refuses 2 usage sign -k key.key - <hello_1_all.deb
succeeds sign -k key.key - --name hello_1_all.deb < <(cat hello_1_all.deb)
cp "$stdout" hello_1_all.deb.spxsig
succeeds verify hello_1_all.deb --expect Package=hello

# With the signature on standard output, the JSON moves aside.
succeeds sign -k key.key hello_1_all.deb -o - --json
stderr_has '"ok":true'
cp "$stdout" piped.sig
succeeds verify hello_1_all.deb -s - <piped.sig
succeeds sign -k key.key hello_1_all.deb -o /dev/stdout --armor
equal "$(tail -n1 "$stdout")" '-----END SPXSIGN SIGNATURE-----'

succeeds sign -k key.key hello_1_all.deb -o /dev/fd/5 5>descriptor.sig
succeeds verify hello_1_all.deb -s descriptor.sig

refuses 2 usage verify - <hello_1_all.deb
refuses 3 name verify - -s piped.sig <hello_1_all.deb
succeeds verify - -s piped.sig --expect Package=hello --expect Version=1 < <(cat hello_1_all.deb)
refuses 1 altered verify - -s piped.sig --any-name < <(cat hello_1_all.deb hello_1_all.deb)
succeeds verify hello_1_all.deb -p - <key.pub
succeeds verify hello_1_all.deb -p <(cat key.pub) -s <(cat piped.sig)
succeeds sign -k - hello_1_all.deb <key.key
succeeds sign -k <(cat key.key) hello_1_all.deb

# Standard input serves once. A second reader would find it empty, and sign that.
refuses 2 usage sign -k - - --name file -o empty.sig <key.key
refuses 2 usage verify - -p - -s piped.sig --any-name <key.pub
absent empty.sig

mkdir many
for number in {1..12}; do echo "$number" >"many/file $number"; done
find many -type f >list
succeeds sign -k key.key --files-from list
succeeds verify --json hello_1_all.deb --files-from - < <(find many -type f ! -name '*.spxsig' -print0)
json_is 'map(select(.ok)) | length' 13 --slurp
touch a b
succeeds sign -k key.key --files-from <(printf '%s\0' a b)
succeeds verify a b
refuses 2 usage verify --files-from /dev/null
refuses 4 unreadable verify --files-from missing
