#!/bin/bash
# A ceremony that meets a fault is whole, with its sheets, or is undone by the next.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

shares=(--share out/root.share-1.txt --share out/root.share-2.txt)
plan=(--threshold 2 --shares 2 --yes)
# is_whole FOLDER
is_whole() {
  spxsign ceremony verify -p "$1/root.pub" "$1/root.transcript.txt" &&
    spxsign ceremony check -p "$1/root.pub" --share "$1/root.share-1.txt" --share "$1/root.share-2.txt"
}

has_key() { is_whole out && [[ $(tail -qn1 out/root.share-[12].pdf | xargs) == '%%EOF %%EOF' ]]; }
has_published_nothing() { [[ ! -e out/root.pub && -e out/root.unfinished ]]; }
PARTLY=has_published_nothing AGAIN=4 under_faults has_key ceremony new root -a SLH-DSA-SHA2-128f --output out "${plan[@]}"

has_new_shares() { is_whole again; }
keeps_old_shares() { is_whole out && [[ -e again/root.unfinished ]]; }
PARTLY=keeps_old_shares AGAIN=4 \
  under_faults has_new_shares ceremony reshare -p out/root.pub "${shares[@]}" --output again --sheets none "${plan[@]}"

has_key_file() { spxsign key public root.key | cmp - out/root.pub; }
AGAIN=4 under_faults has_key_file ceremony recover -p out/root.pub "${shares[@]}" -o root.key --no-passphrase --yes
