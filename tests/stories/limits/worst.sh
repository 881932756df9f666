#!/bin/bash
# The largest inputs that the limits let through, in the shapes that cost a parser most, fit under the caps.
# shellcheck source=tests/stories/limits/caps.sh
source "$(dirname "$0")/caps.sh"
[[ $memory_cap != unlimited ]] || skip 'a build with sanitizers shows nothing about cost'
echo hello >file

for line in 'spxsign-signature: 1' '-----BEGIN SPXSIGN SIGNATURE-----'; do
  filler $((2 * mib)) "$line" >file.spxsig
  over 4 '16 signatures' verify file
done
filler $((2 * mib)) 'spxsign-' | tr -d '\n' >file.spxsig
refuses 1 garbled verify file

make_key root
succeeds keyring init ring --name ring --root root.pub
succeeds keyring add ring key.pub
succeeds keyring sign ring -k root.key --yes
cp ring padded
pad_to $((32 * mib)) padded
succeeds trust add padded
{ sed '/^Signature:/,$d' ring && filler $((31 * mib)) 'Packages: a' | sed '$d'; } >patterns
refuses 3 threshold trust add patterns
{ printf 'spxsign-keyring: 1' && filler $((4 * mib)) 'Id:' | tr -d '\n'; } >squeezed
refuses 4 malformed trust add squeezed

start_release
seq -f '%.0f:' 1200000 >>suite/Release
succeeds repo sign -k key.key --expires 1d suite
{ printf 'Date: %s\n' "$(date -Ru)" && filler 9999900 'a:'; } >suite/Release
refuses 1 altered repo verify suite

control_of hello >control
room=$((16 * mib - $(stat -c %s control)))
{ filler $((room % 3)) '' && filler $((room / 3 * 3)) 'a:'; } >fields
{ head -c $((room % 3)) fields && cat control && tail -c $((room / 3 * 3)) fields; } >whole
tar -czf control.tar.gz whole --transform s/whole/control/
pack fields.deb control.tar.gz
fails 4 sign -k key.key fields.deb
stderr_has 'has the field a twice'
{ cat control && seq -f 'f%.0f:' 1500000; } >whole
tar -czf control.tar.gz whole --transform s/whole/control/
pack fields.deb control.tar.gz
succeeds sign -k key.key fields.deb
succeeds verify fields.deb --expect Package=hello

{ echo MS12 && filler 60000 '' && echo Q; } >share
refuses 4 shares ceremony check -p key.pub --share share
