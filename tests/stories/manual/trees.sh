#!/bin/bash
# sign --list signs a whole tree at once. Temporary files of a killed run are cleared, and never signed.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_key key
make_key second
succeeds trust add key.pub
sign=(sign -k "$PWD/key.key")
mkdir -p tree/sub/deep tree/empty
for name in plain .hidden - ' two  spaces ' 'back\slash' $'line\nend' $'carriage\r' $'latin\xe9' sub/a sub/deep/b; do
  echo "$name" >"tree/$name"
done
ln -s sub/a tree/link
ln -s sub tree/folder-link
ln -s SUMS tree/own-link

# The list is the one that sha256sum writes, and names neither itself nor its signature.
(cd tree && find . -xtype f -printf '%P\0' | sort -z | sed -z 's|^-$|./-|' | xargs -0 sha256sum --) >wanted
ln -s ../key.pub tree/outside
ln -s nothing tree/dangling
mkfifo tree/pipe
for _ in first again; do
  succeeds "${sign[@]}" --list tree/SUMS tree --json
  json_is '[.file, .signature]' '["tree/SUMS","tree/SUMS.spxsig"]'
  same tree/SUMS wanted
  equal "$(grep -cE '^warning: tree/(outside|dangling|pipe): is not listed' "$stderr")" 3
done
equal "$(find tree -name '*.spxsig')" tree/SUMS.spxsig
(cd tree && exits 0 sha256sum --check --strict SUMS)
succeeds verify --check tree/SUMS
equal "$(grep -c 'matches the list' "$stdout")" 11

# However the same files are named, the list is the same, so a second key can sign it too.
rm tree/dangling
(cd tree && succeeds sign -k ../second.key --append --list SUMS ./* .hidden "$PWD/sub/a" ../tree/sub/)
same tree/SUMS wanted
succeeds verify --check tree/SUMS
succeeds verify -p second.pub tree/SUMS
flip_byte tree/sub/deep/b 0
refuses 1 altered verify --check tree/SUMS

# A run that fails leaves the list and its signature as they were.
cp tree/SUMS.spxsig signature
refuses 4 unreadable "${sign[@]}" --list tree/SUMS tree tree/absent
refuses 4 unreadable "${sign[@]}" --list tree/SUMS tree/empty
refuses 2 usage "${sign[@]}" --list tree/SUMS tree key.pub
refuses 2 usage "${sign[@]}" --list tree/SUMS tree --name other
refuses 2 usage "${sign[@]}" --list tree/new -o ./tree/new tree
SECRET=right succeeds keygen locked --passphrase-env SECRET --kdf-memory 8
SECRET=wrong refuses 4 passphrase sign -k locked.key --passphrase-env SECRET --list tree/SUMS tree
same tree/SUMS wanted
same tree/SUMS.spxsig signature

# A slip such as --list tree/* costs no file.
for list in tree/plain key.key tree/sub tree/pipe tree/new.tar -; do
  refuses 2 usage "${sign[@]}" --list "$list" tree
done
equal "$(cat tree/plain)" plain

needs strace
mkdir pool
for i in {1..20}; do echo "$i" >"pool/$i"; done
temporaries() { find pool -name '.spxsign-*' | wc -l; }
# at_sync SIGNAL: a batch that gets the signal when its temporary files are written.
at_sync() { strace -o "$scratch/trace" -e trace=syncfs -e "inject=syncfs:signal=$1:when=1" spxsign "${sign[@]}" --batch pool/{1..20}; }
killed_batch() {
  exits 137 at_sync KILL
  equal "$(temporaries)" 20
}

killed_batch
find pool -type f >names
succeeds "${sign[@]}" --batch --files-from names
equal "$(temporaries) $(find pool -name '*.spxsig' | wc -l)" '0 20'
rm pool/*.spxsig
killed_batch
refuses 2 usage "${sign[@]}" pool/.spxsign-*-0.tmp
succeeds "${sign[@]}" --list pool/SUMS pool
equal "$(temporaries) $(wc -l <pool/SUMS)" '0 20'

# The files of a run that is still at work stay.
at_sync STOP >/dev/null &
first=$!
until grep -q 'stopped by SIGSTOP' "$scratch/trace"; do sleep 0.05; done
stopped=$(find pool -name '.spxsign-*-0.tmp' | cut -d- -f3)
at_exit "kill -KILL $stopped 2>/dev/null"
succeeds "${sign[@]}" --batch pool/{1..20}
equal "$(temporaries)" 20
kill -CONT "$stopped"
wait "$first"
equal "$(temporaries)" 0
succeeds verify pool/{1..20}
