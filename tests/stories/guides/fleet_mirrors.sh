#!/bin/bash
# The page's recipes for mirrors work with the real programs.
# shellcheck source=tests/stories/guides/fleet_page.sh
source "$(dirname "$0")/fleet_page.sh"
needs debmirror apt-mirror reprepro aptly
verified=$PWD/srv/mirror/debian
mkdir -p srv/mirror media

# What is not countersigned does not get as far as an import.
upstream 1.0
countersign
upstream 2.0
follow 1 Mirrors
countersign
follow 0 Mirrors
succeeds repo verify -p countersign.pub --partial --deep "$verified"
upstream 3.0
countersign
follow 0 Mirrors
equal "$(find "$verified/dists/stable/spxsig" -type f | wc -l)" 2

# apt-mirror, which leaves a port out of its folders' names where its wget does not.
mkdir -p spool/var spool/{mirror,skel}/127.0.0.1
for folder in mirror skel; do ln -s 127.0.0.1 "spool/$folder/127.0.0.1:$port"; done
printf '%s\n' "set base_path $PWD/spool" 'set run_postmirror 0' 'set nthreads 1' "deb-amd64 $mirror stable main" >mirror.list
exits 0 apt-mirror mirror.list
copy=spool/mirror/127.0.0.1/debian
succeeds repo fetch "$signatures_url/debian" -p countersign.pub --suite stable --output "$copy"
succeeds repo verify -p countersign.pub --partial --deep "$copy"

# A machine with no network reads it from a medium, and checks it again.
cp -a "$verified" media/debian
bare_client
: >"$requests"
follow 0 'A machine with no network'
installs 3.0
equal "$(cat "$requests")" ''
sed -i 's/^Components: .*/Components: main forged/' media/debian/dists/stable/{InRelease,Release}
update_refused altered

# reprepro and aptly import the packages that were signed, and no others.
mkdir conf
printf '%s\n' 'Codename: ours' 'Architectures: amd64' 'Components: main' 'Update: upstream' >conf/distributions
SERVED=srv/mirror serve
to_local_server="s|http://localhost|http://127.0.0.1:$port|"
package=$verified/pool/main/3.0/demo_3.0_all.deb
flip_byte "$package" -20
follow 254 'Importing with reprepro or aptly' 1
follow 1 'Importing with reprepro or aptly' 2 "$to_local_server"
flip_byte "$package" -20
follow 0 'Importing with reprepro or aptly' 1
same pool/main/d/demo/demo_3.0_all.deb "$package"
follow 0 'Importing with reprepro or aptly' 2 "1d"
same "$(find "$HOME/.aptly/pool" -name '*.deb')" "$package"
