#!/bin/bash
# Every way to reach a mirror serves a good release and refuses a forged one.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs openssl
host=127.0.0.1:$port

publish 1.0
save good
forge
save forged

holds() {
  restore good
  updates_to 1.0
  installs 1.0
  restore forged
  update_refused altered
}

enrolled_client "http://$host/moved/debian"
holds

enrolled_client "http://reader:s3cret@$host/private/debian"
holds
stdout_lacks s3cret
! grep -rq s3cret "$root/etc/spxsign" "$SPXSIGN_STORE" || fail 'the password was copied'

enrolled_client "http://$host/private/debian"
update_fails
echo "machine http://$host login reader password s3cret" >"$root/etc/apt/auth.conf"
holds

# The mirror answers as a proxy too, and logs those requests by their whole URI.
printf '#!/bin/sh\necho http://%s\n' "$host" >detect-proxy
chmod +x detect-proxy
for setting in "Proxy \"http://$host\"" "Proxy-Auto-Detect \"$PWD/detect-proxy\""; do
  enrolled_client
  configure "Acquire::http::$setting;"
  : >"$requests"
  holds
  grep -q "^200 $mirror/dists/stable/Release.spxsig" "$requests" || fail 'the proxy was not used'
  equal "$(grep -c '^... /' "$requests")" 0
done

for uri in "file:$archive" "file://$archive/" "copy:$archive"; do
  enrolled_client "$uri"
  holds
  # The lists are copies, which the mirror cannot change afterwards.
  equal "$(find "$lists" -type l)" ''
  equal "$(candidate)" 1.0
done

# The first of these mirrors has nothing.
printf '%s\tpriority:1\n# a comment\n%s\tpriority:2\n' "http://$host/gone/debian" "$mirror" >mirrors.list
enrolled_client "mirror+file:$PWD/mirrors.list"
equal "$(grep -c '^spx+http' mirrors.list)" 2
holds
refuses 3 stale apt status

# A redirect cannot lead away from the web, nor go on for ever.
restore good
enrolled_client "http://$host/to-file/debian"
update_fails
enrolled_client "http://$host/loop/debian"
update_refused unreadable
apt_said 'more than 10 times'

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=mirror \
  -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt 2>/dev/null
serve tls.crt tls.key
enrolled_client "https://127.0.0.1:$port/debian"
apt-get update >"$stdout" 2>"$stderr" || true
equal "$(candidate)" ''
configure "Acquire::https::CaInfo \"$PWD/tls.crt\";"
holds
