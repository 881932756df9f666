#!/bin/bash
# An odd archive that GNU tar unpacks whole is signed, and one that it cannot unpack is not.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

needs /usr/bin/python3
make_key key
mkdir source good bad
seq 3000 >source/numbers
truncate -s 1M source/sparse
echo end >>source/sparse
ln source/numbers source/hard
ln -s numbers source/soft
tar -b1 --sort=name -cf whole source

head -c -1024 whole >good/no-end.tar
head -c -512 whole >good/half-end.tar
head -c -900 whole >good/part-end.tar
{ cat whole && echo junk; } >good/junk.tar
{ head -c -512 whole && seq 1000; } >good/junk-after-half.tar
cat whole whole >good/twice.tar
gzip <good/no-end.tar >good/no-end.tar.gz
{ gzip <whole && head -c 5000 /dev/zero; } >good/padded.tar.gz
gzip <whole >good/really-gzip.tar
xz --format=lzma <whole >good/really-lzma.tar.xz
cp whole good/really-plain.tar.gz
for format in gnu oldgnu pax; do tar -cSf "good/sparse-$format.tar" --format="$format" --label=label source; done
tar -cf good/incremental.tar --listed-incremental=snapshot source

# patched FILE NAME OFFSET TEXT: the archive with that text in the header of one entry.
patched() {
  /usr/bin/python3 - "$@" <<'END'
import sys
data = bytearray(open("whole", "rb").read())
start = next(at for at in range(0, len(data), 512) if data[at:].startswith(sys.argv[2].encode() + b"\0"))
at, text = start + int(sys.argv[3]), sys.argv[4].encode()
data[at:at + len(text)] = text
data[start + 148:start + 156] = b" " * 8
data[start + 148:start + 155] = b"%06o\0" % sum(data[start:start + 512])
open(sys.argv[1], "wb").write(data)
END
}
patched good/folder-size.tar source/ 124 00000010000
patched good/link-size.tar source/soft 124 00000000007
patched good/spaces.tar source/ 100 '   755 x'
patched good/unknown-type.tar source/sparse 156 Z
patched good/other-magic.tar source/ 257 'GNUtar  '

head -c -1025 whole >bad/padding.tar
head -c 5000 whole >bad/data.tar
{ cat good/no-end.tar && seq 1000; } >bad/junk.tar
head -c -4 good/no-end.tar.gz >bad/trailer.tar.gz

for archive in good/*; do
  rm -rf out && mkdir out
  exits 0 tar -C out -xf "$archive"
  same out/source/numbers source/numbers
done
succeeds sign -k key.key --batch good/*
succeeds verify -p key.pub good/*
for archive in bad/*; do
  exits 2 tar -tf "$archive"
  refuses 4 damaged sign -k key.key "$archive"
done
