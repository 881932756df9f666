#!/bin/bash
# What apt would read from a release file is what was signed, however the file is framed.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

publish 1.0
enrolled_client
inrelease=$stable/InRelease
cp "$inrelease" good

# Spellings that OpenPGP itself treats as the same text.
for edit in 's/$/\r/' 's/^Suite/- Suite/' 's/^Suite.*/& \t /'; do
  sed "$edit" good >"$inrelease"
  rm -f "$lists"/*_*
  updates_to 1.0
done

refused_as() {
  cat >"$inrelease"
  update_refused "$1"
}
refused_as malformed < <(echo 'Suite: other' && cat good)
refused_as malformed < <(cat good && echo 'Suite: other')
refused_as malformed < <(cat good good)
refused_as malformed <<<'<html><body>Sign in to use this network</body></html>'
apt_said 'web page'
refused_as limit < <(cat good && head -c 10000000 /dev/zero)
apt_said '10 MB'

cp good "$inrelease"
rm -r "$stable/spxsig"
cp "$stable/Release.spxsig" good.spxsig
truncate -s $((2 * 1024 * 1024 + 1)) "$stable/Release.spxsig"
update_refused limit
apt_said '2 MiB'
cp good.spxsig "$stable/Release.spxsig"

# Rubbish where the keyring would be is worth a warning, and stops nothing that verifies without it.
echo rubbish >"$stable/Release.keyring"
updates_to 1.0
apt_said Release.keyring
rm "$stable/Release.keyring"

# One signature serves Release with Release.gpg, and Release alone.
publish 2.0
rm "$inrelease"
updates_to 2.0
enrolled_client "$mirror" trusted=yes
publish 3.0
rm "$inrelease" "$stable/Release.gpg"
updates_to 3.0
installs 3.0
forge
rm "$inrelease" "$stable/Release.gpg"
update_refused altered

# Both signatures must hold: ours does not stand in for OpenPGP.
enrolled_client
publish 4.0
rm "$inrelease" "$stable/Release.gpg"
update_fails
