#!/bin/bash
# A ceremony that meets a fault is whole or is undone by the next; a request can be made and applied again.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

shares=(--share out/root.share-1.txt --share out/root.share-2.txt)
plan=(--threshold 2 --shares 2 --sheets none --yes)
# is_whole FOLDER
is_whole() {
  spxsign ceremony verify -p "$1/root.pub" "$1/root.transcript.txt" &&
    spxsign ceremony check -p "$1/root.pub" --share "$1/root.share-1.txt" --share "$1/root.share-2.txt"
}

has_key() { is_whole out; }
has_published_nothing() { [[ ! -e out/root.pub && -e out/root.unfinished ]]; }
PARTLY=has_published_nothing AGAIN=4 under_faults has_key ceremony new root --output out "${plan[@]}"

has_new_shares() { is_whole again; }
keeps_old_shares() { is_whole out && [[ -e again/root.unfinished ]]; }
PARTLY=keeps_old_shares AGAIN=4 \
  under_faults has_new_shares ceremony reshare -p out/root.pub "${shares[@]}" --output again "${plan[@]}"

has_key_file() { spxsign key public root.key | cmp - out/root.pub; }
AGAIN=4 under_faults has_key_file ceremony recover -p out/root.pub "${shares[@]}" -o root.key --no-passphrase --yes

mkdir "$HOME"
echo one >one
echo two >two
has_request() { spxsign request sign request -k root.key -o - --yes && grep -rq "$(tail -n1 request)" "$HOME"; }
is_only_remembered() { [[ ! -e request ]]; }
PARTLY=is_only_remembered under_faults has_request request create one two -p out/root.pub -o request

succeeds request sign request -k root.key -o "$scratch/response" --yes
has_response() { cmp response "$scratch/response"; }
under_faults has_response request sign request -k root.key -o response --yes

are_signed() { spxsign verify -p out/root.pub one two; }
one_is_signed() { spxsign verify -p out/root.pub one || spxsign verify -p out/root.pub two; }
PARTLY=one_is_signed under_faults are_signed request apply response
