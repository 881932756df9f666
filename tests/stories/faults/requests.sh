#!/bin/bash
# After a fault at any step, a request can be made, answered and applied again.
# shellcheck source=tests/stories/faults/inject.sh
source "$(dirname "$0")/inject.sh"

make_key root
mkdir "$HOME"
echo one >one
echo two >two
has_request() { spxsign request sign request -k root.key -o - --yes && grep -rq "$(tail -n1 request)" "$HOME"; }
is_only_remembered() { [[ ! -e request ]]; }
PARTLY=is_only_remembered under_faults has_request request create one two -p root.pub -o request

succeeds request sign request -k root.key -o "$scratch/response" --yes
has_response() { cmp response "$scratch/response"; }
under_faults has_response request sign request -k root.key -o response --yes

are_signed() { spxsign verify -p root.pub one two; }
one_is_signed() { spxsign verify -p root.pub one || spxsign verify -p root.pub two; }
PARTLY=one_is_signed under_faults are_signed request apply response

rm one* two* request response
suite=www/dists/stable
mkdir -p "$suite"
: >"$suite/Packages"
printf '%s\n' 'Suite: stable' "Date: $(date -Ru -d '1 hour ago')" 'SHA256:' " $(sha256sum </dev/null | cut -c-64) 0 Packages" \
  >"$suite/Release"
# Only this step writes other files for a repository than it does for packages.
succeeds request create www -p root.pub --expires 2090-01-01 -o request
succeeds request sign request -k root.key -o response --yes
is_published() { spxsign repo verify -p root.pub www && cmp "$suite/Release.spxsig" "$suite"/spxsig/*; }
has_one_whole_name() { spxsign repo verify -p root.pub www; }
PARTLY=has_one_whole_name under_faults is_published request apply response
