#!/bin/bash
# A sheet is one page, whose text and QR code give its share back, and on which labels stay text.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
needs pdfinfo pdftoppm pdftotext zbarimg /usr/bin/python3

# keeps_margins PDF: nothing comes within 30 points of an edge, where a printer could cut it off.
keeps_margins() {
  equal "$(pdftotext -bbox "$1" - | awk -F'"' '/<word/ && ($2 < 30 || $4 < 30 || $6 > 565 || $8 > 762)')" ''
}

label='a) Tj \ <script>alert(1)</script> & é'
new=(ceremony new root -a SLH-DSA-SHA2-128f --threshold 2 --shares 3 --yes --label "$label")
others=(--holder "$(printf 'long%.0s' {1..250})" --holder 'holder 3')
refuses 2 usage "${new[@]}" --holder Łódź "${others[@]}" --output pdf
stderr_has '--sheets html'
equal "$(ls -A pdf)" ''
succeeds "${new[@]}" --holder $'Šárka O’Brien \e[31m\xff' "${others[@]}" --output pdf

for number in 1 2 3; do
  sheet=pdf/root.share-$number.pdf
  share=$(sed -n 's/^Share: //p' "pdf/root.share-$number.txt")
  equal "$(stat -c %a "$sheet")" 600
  exits 0 pdfinfo "$sheet"
  equal "$(cat "$stderr")" ''
  grep -Eq '^Pages: +1$' "$stdout" || fail 'not one page'
  stdout_has '595 x 792 pts'

  pdftoppm -r 100 -gray "$sheet" >page.pgm
  equal "$(zbarimg --quiet --raw --nodbus -Sdisable -Sqrcode.enable page.pgm)" "$share"

  exits 0 pdftotext -layout "$sheet" -
  equal "$(sed -n '/^ *MS1/,/The letters/p' "$stdout" | grep . | sed -n '1p;3p;5p;7p' | xargs)" "$(fold -w4 <<<"$share" | xargs)"
  for text in "Key share $number of 3" "$label" SLH-DSA-SHA2-128f '2 of 3 shares' 'ceremony recover -p root.pub' \
    "$(fingerprint pdf/root | fold -w8 | xargs)"; do
    stdout_has "$text"
  done
  keeps_margins "$sheet"
done
exits 0 pdftotext pdf/root.share-1.pdf -
# shellcheck disable=SC1112
stdout_has 'Šárka O’Brien \x1b[31m\xff'
refuses 4 malformed ceremony check -p pdf/root.pub --share pdf/root.share-1.pdf

# The longest names that the commands hold, and longer ones, leave the margins free too.
for length in 44 200; do
  name=$(printf 'w%.0s' $(seq "$length"))
  succeeds ceremony new "$name" -a SLH-DSA-SHAKE-128f --threshold 2 --shares 2 --yes --label "$name$name" \
    --holder "$name$name" --holder 'holder 2' --output "$length"
  keeps_margins "$length/$name.share-1.pdf"
done

# The HTML sheet has only our own elements, and its QR code is drawn from them again here.
succeeds "${new[@]}" --holder $'Łódź \e[31m\xff' "${others[@]}" --output html --sheets html --rehearse
exits 0 /usr/bin/python3 - html/root.share-1.html <<'PYTHON'
import re, sys, xml.etree.ElementTree as xml
page = xml.parse(sys.argv[1])
tags = {element.tag.split("}")[-1] for element in page.iter()}
assert tags == {"html", "head", "meta", "title", "style", "body", "svg", "text", "path"}, tags
sys.stdout.buffer.write("\n".join(text.text or "" for text in page.iterfind(".//{*}text")).encode())
pixels = bytearray(b"\xff" * 595 * 792)
for x, y, size in re.findall(r"M(\d+) (\d+)h(\d+)", page.find(".//{*}path[@shape-rendering]").get("d")):
    for row in range(int(y), int(y) + int(size)):
        start = row * 595 + int(x)
        pixels[start : start + int(size)] = bytes(int(size))
open("page.pgm", "wb").write(b"P5 595 792 255\n" + pixels)
PYTHON
stdout_has "$label"
stdout_has 'Łódź \x1b[31m\xff'
stdout_has 'REHEARSAL'
equal "$(zbarimg --quiet --raw --nodbus -Sdisable -Sqrcode.enable page.pgm)" "$(sed -n 's/^Share: //p' html/root.share-1.txt)"
