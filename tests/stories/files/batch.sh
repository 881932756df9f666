#!/bin/bash
# One signature covers many files, and each of them still verifies alone.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
make_deb hello_1_all.deb hello 1
make_deb other_1_all.deb other 1
mkdir many
for number in {1..21}; do echo "$number" >"many/$number"; done
tar -cf many.tar many

succeeds sign -k key.key --batch ./*.deb many.tar many/*
equal "$(for signature in ./*.spxsig many/*.spxsig; do tail -c 41000 "$signature" | cksum; done | sort -u | wc -l)" 1
succeeds verify -p key.pub ./*.deb many.tar many/{1..21} --json
json_is 'map(.kind) | group_by(.) | map([.[0], length])' '[["deb",2],["file",21],["tar",1]]' --slurp
mkdir alone
cp many/21* alone
succeeds verify -p key.pub alone/21

# A root that held for one file does not carry the next one through.
flip_byte many/2 0
flip_byte many/3.spxsig -1
sed -i 's/^Name: 4$/Name: 5/' many/4.spxsig
cp many/1 many/6
cp many/1.spxsig many/6.spxsig
fails 1 verify -p key.pub -j 1 many/{1..7} --json
json_is 'map(.reason)' '["ok","altered","invalid","invalid","ok","name","ok"]' --slurp

# Each file is held to the scope.
succeeds trust add key.pub --packages hello
fails 3 verify hello_1_all.deb other_1_all.deb many.tar --json
json_is 'map(.reason)' '["ok","scope","scope"]' --slurp

# A damaged package stays out, and a batch of one, as text and beside another key's block, works too.
head -c 300 hello_1_all.deb >damaged.deb
make_key second -a SLH-DSA-SHAKE-256f
fails 4 sign -k second.key --batch --append --armor damaged.deb many.tar
absent damaged.deb.spxsig
succeeds verify -p second.pub many.tar
succeeds verify -p key.pub many.tar
