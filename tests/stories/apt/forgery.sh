#!/bin/bash
# A mirror that can make OpenPGP signatures gets nothing accepted, however lax the source's options are.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

publish 1.0
save first
publish 2.0
save second
forge
save forged

# Without enrolment the forgery works, so the refusals below are ours.
new_client
add_source_line "$mirror"
updates_to 666

attack() {
  restore forged
  update_refused altered
  rm -r "$stable"/{Release.spxsig,spxsig}
  update_refused unsigned
  rm "$stable/InRelease"
  update_refused unsigned
  rm "$stable"/Release{,.gpg}
  update_fails
}

for option in '' trusted=yes allow-insecure=yes; do
  enrolled_client "$mirror" "$option"
  attack
  equal "$(candidate)" ''
  restore first
  updates_to 1.0
  attack
  restore second
  updates_to 2.0
done

# Signing the forgery with a key of one's own is no better, not even with one that is trusted for other things.
make_key mirror
restore forged
sign_with mirror
succeeds trust add --yes --name other mirror.pub
enrolled_client
succeeds trust add --yes --name other mirror.pub
update_refused unknown

# Nor is a signature that the publisher made over the same bytes as a plain file.
succeeds sign -k publisher.key "$stable/Release"
rm -r "$stable/spxsig"
update_refused kind

# A damaged signature is refused, and the mirror's words reach the terminal as text.
restore second
rm -r "$stable/spxsig"
flip_byte "$stable/Release.spxsig" -100
update_refused invalid
printf '<html>' >"$stable/InRelease"
update_refused malformed
ORIGIN=$'\033]0;x\007' publish 3.0
update_refused origin
apt_said '\x1b]0;x\x07'
stdout_lacks $'\033'
