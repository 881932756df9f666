#!/usr/bin/env bash
# The publisher's part of the guide to logs works as printed, and so does the runbook's.
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/blocks.sh"
# shellcheck source=tests/stories/log/publisher.sh
source "$project/tests/stories/log/publisher.sh"
needs rsync
page=docs/log.md
here="s|/srv/debian|$archive|; s|/srv|$PWD|g; s|www.example.org:/var/www|$PWD/www|"

for key in root online online-2 standby; do make_key $key; done
succeeds keyring init example.keyring --name example --root root.pub
for key in online standby; do succeeds keyring add example.keyring $key.pub; done
succeeds keyring sign example.keyring -k root.key
mkdir dist
make_deb dist/demo_1_all.deb demo 1
succeeds sign -k online.key dist/demo_1_all.deb
build 1
sign_with online --keyring example.keyring
TRUSTED=example.keyring enrolled_client

follow_block $page 1 "$here"
start_witnesses first second third
for name in first second third; do
  log_key >$name/log
  echo "s|^witness $name .*|witness $name $(<$name/vkey) http://127.0.0.1:$(<$name/port)/|"
done >witnesses.sed
sed -i '/^quorum none/d' log/policy
fenced $page text 1 | sed -f witnesses.sed >>log/policy

follow_block $page 2 "$here"
cp -a log backup
for block in 3 4; do follow_block $page $block "$here"; done
updates_to 1
succeeds verify dist/demo_1_all.deb
diff -r log/public www/log

rm -r log
cp -a backup log
refuses 3 conflict repo sign -k online.key --expires 14d --log log "$archive"
stderr_has "$(fenced $page text 2 | sed 's/.*ALARM/ALARM/; s/size 5.*//')"
follow_block $page 5 "$here"
build 2
sign_with online --log log
updates_to 2

# A theft, after which the log has one entry too many.
honest=$(log_size)
make_deb dist/demo_666_all.deb demo 666
succeeds sign -k online.key --log log dist/demo_666_all.deb
cp -a log/public old-log
cp example.keyring before.keyring
succeeds key revoke -k online.key -o online.revocation
build 3
sign_with standby --revocation online.revocation
update_refused unlogged
refuses 3 revoked verify dist/demo_666_all.deb
follow_block docs/theft.md 8 "$here"
start_witnesses fourth
witnessed_by new-log all fourth
succeeds keyring revoke example.keyring online.pub
succeeds keyring add example.keyring online-2.pub
demand_log new-log
sign_with online-2 --keyring example.keyring --log new-log
updates_to 3
follow_block docs/theft.md 9 "$here; s/120/$honest/; s/\.deb\$/& || test \$? = 3/"
stderr_has "demo_666_all.deb: is not in the log up to size $honest"
succeeds verify dist/demo_1_all.deb
refuses 3 revoked verify dist/demo_666_all.deb
