#!/bin/bash
# `serve` and `request sign` hold a request to the same scope and the same longest expiry.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/serve/common.sh
source "$project/tests/stories/serve/common.sh"

quick_key signer
make_deb hello_1_all.deb hello 1
make_deb other_1_all.deb other 1
cp other_1_all.deb hello_2_all.deb
echo text >notes
tar cf hello_1.orig.tar notes
bare_release repo/dists/stable 'Suite: stable' 'Codename: bookworm' "$today"

# judged STATUS 'POLICY' OPERAND [OPTION...]: both ways of asking end so, and a refusal leaves no trace.
judged() {
  local policy command=(sign)
  read -ra policy <<<"$2"
  [[ ! -d $3 ]] || command=(repo sign)
  rm -f journal response
  find . -name '*.spxsig' -delete
  succeeds request create -p signer.pub -o request "${@:3}"
  fails "$1" request sign -k signer.key -o response --yes "${policy[@]}" request
  fails "$1" "${command[@]}" -k "$(via --journal journal "${policy[@]}")" "${@:3}"
  if (($1 == 0)); then
    equal "$(lines journal)" 1
    present response
  else
    equal "$(lines journal)$(find . -name '*.spxsig' -o -name response)" 0
  fi
}

judged 0 '--packages hel*' hello_1_all.deb
judged 3 '--packages hel*' other_1_all.deb
stderr_has 'error: other_1_all.deb: the signer refused: key '
stderr_has 'may not sign the package other; its scope is deb; packages hel*'
equal "$(grep -c ^error: "$stderr")" 1
judged 3 '--packages hel*' hello_2_all.deb
cp hello_1_all.deb other_2_all.deb
judged 3 '--packages hel*' other_2_all.deb
stderr_has 'may not sign the package other'
for name in nightly_build.deb Hello_1_all.deb; do
  cp hello_1_all.deb $name
  judged 0 '--packages hel*' $name
done
judged 3 '--packages hel*' notes
judged 3 '--packages hel*' hello_1.orig.tar
judged 3 '--packages hel*' repo --expires 7d
judged 0 '--kinds tar' hello_1.orig.tar
judged 0 '--kinds file' notes
judged 3 '--kinds file,release' hello_1_all.deb

# A release passes under each of its names, so the scope must allow them all.
judged 0 '--suites stable,bookworm' repo --expires 7d
judged 3 '--suites stable' repo --expires 7d
judged 3 '--suites stable,bookworm' hello_1_all.deb
ln -s stable repo/dists/testing
judged 3 '--suites stable,bookworm' repo --expires 7d
stderr_has 'may not sign the suite testing'
rm repo/dists/testing

judged 0 '--expires 2100-01-01' notes
refuses 3 expired sign -k "$(via --expires 2020-01-01)" notes
refuses 2 usage request sign -k signer.key -o response --yes --expires 7d request
stderr_has 'give --longest 7d'
refuses 2 usage serve -k signer.key --socket never.sock --expires 7d
succeeds sign -k signer.key notes
for ours in signer.pub notes.spxsig; do refuses 2 usage serve -k signer.key --socket never.sock --journal $ours; done
judged 0 '--longest 7d' repo --expires 7d
judged 3 '--longest 7d' repo --expires 8d
judged 3 '--longest 7d' repo --expires never
stderr_has 'never expires, but the longest allowed is 7 days'
judged 3 '--longest 7d' notes
bare_release brief/dists/stable 'Suite: stable' "$today" "Valid-Until: $(date -Ru -d '3 days')"
judged 0 '--longest 7d' brief
refuses 2 usage serve -k signer.key --socket never.sock --longest 2030-01-01

# A list vouches for its files, so each of those must be in scope too.
sha256sum notes hello_1_all.deb >SUMS
judged 0 '--kinds deb,file --packages hello' SUMS
judged 3 '--kinds file' SUMS
sha256sum notes hello_2_all.deb >SUMS
judged 3 '--kinds deb,file --packages hello' SUMS
stderr_has 'SUMS lists hello_2_all.deb: key '
builder=$(via --kinds deb,file --packages hello)
succeeds sign -k "$builder" --list NEW notes hello_1_all.deb
refuses 3 scope sign -k "$builder" --list BAD notes other_1_all.deb
absent BAD
echo "$(sha256sum <other_1_all.deb | cut -c-64)  notes" >SUMS
judged 3 '--kinds deb,file --packages hello' SUMS
echo "$(sha256sum <other_1_all.deb | cut -c-64)  elsewhere" >SUMS
judged 4 '--kinds deb,file --packages hello' SUMS
stderr_has 'elsewhere: is not at hand'

# The signer looks for no list in a package or an archive, so neither may pass for one.
printf '%s\0' "$(sha256sum other_1_all.deb)" >inner
tar cf list.tar inner
succeeds sign -k "$(via --kinds tar)" list.tar
refuses 3 kind verify -p signer.pub --check list.tar
stderr_has 'other_1_all.deb: its list was signed as a package or an archive'

# changes FILE SOURCE LISTED...
changes() {
  local file
  printf '%s\n' "Source: $2" 'Checksums-Sha256:' >"$1"
  for file in "${@:3}"; do echo " $(sha256sum <"$file" | cut -c-64) $(stat -c %s "$file") $file" >>"$1"; done
}
changes hello_1_all.changes hello hello_1_all.deb hello_1.orig.tar
judged 0 '--packages hello' hello_1_all.changes
succeeds verify -p signer.pub --check hello_1_all.changes
changes hello_2_all.changes other hello_1_all.deb
judged 3 '--packages hello' hello_2_all.changes
changes hello_3_all.changes hello hello_2_all.deb
judged 3 '--packages hello' hello_3_all.changes
changes hello_4_all.changes hello other_2_all.deb
judged 3 '--packages hello' hello_4_all.changes

# What must be read cannot come from a stream. One file that is out of scope spoils its request.
exits 4 spxsign sign -k "$builder" --name piped - <notes
stderr_has 'save a stream to a file first'
refuses 3 scope sign -k "$builder" --batch hello_1_all.deb other_1_all.deb
stderr_has 'error: hello_1_all.deb: the signer refused: other_1_all.deb: key '
stderr_has 'error: other_1_all.deb: the signer refused: key '
absent hello_1_all.deb.spxsig

# Behind another signer both scopes hold, and both signers read the package.
start_signer main -k signer.key --packages 'hello'
front='exec:spxsign serve --stdio -k unix:main.sock --packages "*"'
succeeds sign -k "$front" hello_1_all.deb hello_1_all.changes
succeeds verify -p signer.pub hello_1_all.deb
refuses 3 scope sign -k "$front" other_1_all.deb
eventually grep -q "^refused uid=$UID pid=.*may not sign the package other" main.log
refuses 4 unreadable sign -k main.sock notes
stderr_has '-k unix:PATH'

# A limited key warns before it runs out.
make_key limited -a SPHINCS+-SHA2-128f-q10
start_signer few -k limited.key
succeeds key uses limited.key --set 1000
succeeds sign -k unix:few.sock notes hello_1_all.deb
eventually grep -q '^warning: limited.key: this brings the key to 1002 of its 1024' few.log
