#!/bin/bash
# A release installs under each path that it was signed for, whatever it calls itself, and under no other.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
verify=(repo verify -p publisher.pub)

# lay_out PATH VERSION SED_SCRIPT: a release under that path, with its fields edited.
lay_out() {
  local SUITE=$1
  add_package demo "$2"
  write_indexes
  write_release
  sed -i "$3" "$(suite_folder)/Release"
  sign_openpgp
}
# client_of PATH [ENROLMENT_OPTION...]
client_of() {
  new_client
  add_source_line "$mirror" '' "$1 main"
  enrol "$mirror" "${@:2}"
}

build 1.0
lay_out stable/updates 1.1 's/^Suite: .*/Codename: stable/'
lay_out nameless 3.0 '/^Suite:/d'
ln -s stable "$archive/dists/devel"
ln -s . "$archive/dists/nameless/again"
# A component's Release of the old kind is no suite.
printf 'Archive: stable\nComponent: main\n' >"$stable/main/Release"
succeeds repo sign -k publisher.key --expires 7d --strict --output www/signatures "$archive"
succeeds repo sign -k publisher.key --expires 7d --strict --json "$archive"
json_is length 3 --slurp
stderr_has 'signed for dists/devel'
succeeds "${verify[@]}" --deep --json "$archive"
json_is 'map(.suite) | sort' '["nameless","stable","stable/updates"]' --slurp
for pair in stable/updates=1.1 devel=1.0 nameless=3.0; do
  succeeds "${verify[@]}" --signatures www/signatures "$archive/dists/${pair%=*}"
  client_of "${pair%=*}" --signatures "${mirror%/*}/signatures"
  updates_to "${pair#*=}"
  client_of "${pair%=*}"
  updates_to "${pair#*=}"
  installs "${pair#*=}"
done
save good

# The mirror offers each of them as another.
for pair in stable/updates=stable nameless=stable stable=nameless stable=stable/updates; do
  rm -rf "$archive/dists"
  mkdir -p "$archive/dists/${pair#*=}"
  cp -a "$scratch/saved-good/dists/${pair%=*}/." "$archive/dists/${pair#*=}"
  refuses 3 suite "${verify[@]}" "$archive/dists/${pair#*=}/InRelease"
  client_of "${pair#*=}"
  update_refused suite
done

# A link that is made afterwards counts once the release is signed again, by an offline key too.
restore good
ln -s stable "$archive/dists/latest"
succeeds "${verify[@]}" "$archive"
stderr_has 'not signed for dists/latest'
client_of latest
update_refused suite
succeeds request create -p publisher.pub --expires 7d -o ask "$stable"
succeeds request sign -k publisher.key --yes -o answer ask
stderr_has 'X-Paths: stable devel latest'
succeeds request apply answer
updates_to 1.0

# Under a path with a slash a publisher's release may call itself anything. A countersigner cannot know that.
lay_out bookworm/pro 4.0 's/^Suite: .*/Suite: stable/'
refuses 3 suite repo sign -k publisher.key --expires 7d --output elsewhere "$archive/dists/bookworm/pro"
SUITE=bookworm/pro sign_with publisher
client_of bookworm/pro
updates_to 4.0
