#!/bin/bash
# Payloads are streamed, and a small machine is enough, or is told what it lacks.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs prlimit /usr/bin/time
! is_sanitized || skip 'the sanitizers reserve more address space than any limit here'
export PASSPHRASE=secret
# within MIB STATUS ARGUMENT...: under a limit on address space, which is stricter than one on memory.
within() { exits "$2" prlimit --as=$(($1 << 20)) spxsign "${@:3}"; }

mkdir many
(cd many && seq 40 | split -l 1)
make_deb hello.deb hello 1 -Zxz -z9
within 512 0 keygen key --passphrase-env PASSPHRASE --kdf-passes 1
grep -qx 'Memory: 256' key.key
within 512 0 trust add key.pub
for threads in 2 64; do
  within 512 0 sign -j "$threads" -k key.key --passphrase-env PASSPHRASE --batch hello.deb many/x??
  within 512 0 verify -j "$threads" hello.deb many/x??
done

# Too little memory for the passphrase is not a wrong passphrase.
cp key.key saved.key
within 200 4 key passwd key.key --passphrase-env PASSPHRASE --new-passphrase-none
stderr_has 'needs 256 MiB'
same key.key saved.key
within 200 4 keygen other --passphrase-env PASSPHRASE
stderr_has --kdf-memory
absent other.key

# peak_is_small ARGUMENT...
peak_is_small() {
  exits 0 /usr/bin/time -f %M -o peak spxsign "$@"
  (($(cat peak) < 32 * 1024)) || fail "$(cat peak) KiB for: $*"
}
make_key plain
truncate -s 128M large
peak_is_small sign -k plain.key large
peak_is_small verify -p plain.pub - -s large.spxsig --any-name < <(cat large)
peak_is_small sign -k plain.key - --name large.tar.gz < <(tar -cf - large | gzip -1)

# A long list of wrong names costs little more than the names themselves.
seq -f missing-%g 50000 >names
unset MALLOC_PERTURB_ # Meson sets it, and it fills memory that the program reserves but never touches.
for command in 'sign -k plain.key' 'request create -p plain.pub -o request'; do
  exits 4 bash -c "/usr/bin/time -q -f %M -o peak spxsign $command --files-from names"
  equal "$(grep -c '^error: missing-' "$stderr")" 50000
  (($(cat peak) < 32 * 1024)) || fail "$(cat peak) KiB for: $command"
done

# While it holds a key, the process can leave no core dump.
mkfifo pipe
spxsign sign -k key.key hello.deb --passphrase-file pipe 2>"$stderr" &
exec 3>pipe
grep -qE '^Max core file size +0 +0' "/proc/$!/limits" || fail 'core dumps are allowed'
exec 3>&-
wait $! || equal $? 4
