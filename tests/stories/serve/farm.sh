#!/bin/bash
# docs/signer.md, with a real sshd and apt: two builders and a publisher share a key that none of them can read.
# The accounts exist only in a private mount namespace, and sshd listens on loopback.
if [[ -z ${PRIVATE_MOUNTS:-} ]] && unshare --mount setpriv --reuid=65534 true 2>/dev/null; then
  PRIVATE_MOUNTS=1 exec unshare --mount bash "$0"
fi
# shellcheck source=tests/stories/guides/blocks.sh
source "$(dirname "$0")/../guides/blocks.sh"
# shellcheck source=tests/stories/serve/common.sh
source "$project/tests/stories/serve/common.sh"
[[ -n ${PRIVATE_MOUNTS:-} ]] || skip 'needs root and a mount namespace'
sshd=${SPXSIGN_SSHD:-/usr/sbin/sshd}
needs "$sshd" ssh ssh-keygen systemd-socket-activate
page=docs/signer.md
has_blocks $page 7

# The accounts.
declare -A id=([keeper]=61001 [signing]=61002 [alice]=61003 [bob]=61004 [publisher]=61005 [sshd]=61006)
homes=$PWD/homes
grep -E '^(root|_apt|nobody):' /etc/passwd >passwd
for name in "${!id[@]}"; do
  echo "$name:*:${id[$name]}:${id[$name]}::$homes/$name:/bin/sh" >>passwd
  install -d -m 700 -o "${id[$name]}" "$homes/$name" "$homes/$name/.ssh"
done
mount --bind passwd /etc/passwd
mount -t tmpfs -o mode=755 none /run
mkdir /run/sshd
cp --remove-destination "$SPXSIGN" "$scratch/bin/spxsign"

# become NAME: sets $become to the words that run a command as that user.
become() {
  become=(setpriv --reuid="${id[$1]}" --regid="${id[$1]}" --clear-groups
    env -i -C "$homes/$1" HOME="$homes/$1" PATH="$scratch/bin:/usr/bin:/bin")
}
# as NAME STATUS COMMANDS
as() {
  become "$1"
  exits "$2" "${become[@]}" bash -euo pipefail -c "$3"
}
# give NAME FILE...
give() { install -o "${id[$1]}" -m 644 -t "$homes/$1" "${@:2}"; }
block() { fenced $page sh "$1" | sed "s|/etc/|$PWD/etc/|; s|/srv/debian|$archive|"; }

echo 'typed once' >passphrase
succeeds keygen release -a SLH-DSA-SHA2-128f --passphrase-file passphrase
make_deb hello_1.0_all.deb hello 1.0
make_deb libfoo1_1.0_all.deb libfoo1 1.0

# On one machine.
bash -c "exec $(block 1) --passphrase-file passphrase" >single.log &
signer=$!
at_exit "kill $signer 2>/dev/null"
eventually grep -q signer.sock single.log
exits 0 bash -c "$(block 2)"
stop_signer
rm ./*.spxsig

# The signing machine. This does for the units what systemd would, apart from the sandbox.
systemd-ask-password() { cat passphrase; }
systemctl() {
  local unit=$project/integration/spxsign-serve socket command name path
  install -d -m 700 -o "${id[keeper]}" credentials state state/spxsign-serve
  while IFS=: read -r name path; do
    install -m 400 -o "${id[keeper]}" "${path/#\/etc/$PWD/etc}" "credentials/$name"
  done < <(sed -n 's/^LoadCredential=//p' "$unit.service.in")
  socket=$(sed -n 's/^ListenStream=//p' "$unit.socket")
  read -ra command < <(sed -n "s|%d|$PWD/credentials|g; s|%S|$PWD/state|; s|\$OPTIONS||; s|^ExecStart=@bindir@/||p" "$unit.service.in")
  systemd-socket-activate -l "$socket" setpriv --reuid="${id[keeper]}" --regid="${id[keeper]}" --clear-groups \
    "${command[@]}" &>service.log &
  service=$!
  at_exit "kill $service && wait $service"
  eventually grep -q Listening service.log
  chmod "$(sed -n 's/^SocketMode=//p' "$unit.socket")" "$socket"
  chown "$(fenced $page ini 1 | sed -n 's/^SocketUser=//p')" "$socket"
}
eval "$(block 3)"
rm release.key passphrase

ssh-keygen -q -t ed25519 -N '' -f host_key
ssh_port=$(/usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
fenced $page text 1 >authorized_keys
for name in alice bob publisher; do
  as $name 0 "ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519"
  cp "$homes/$name/.ssh/id_ed25519.pub" "ssh-$name.pub"
  sed -i "s|ssh-ed25519 AAAA... $name\$|$(<"ssh-$name.pub")|" authorized_keys
  echo "[127.0.0.1]:$ssh_port $(<host_key.pub)" >"$homes/$name/.ssh/known_hosts"
  printf '%s\n' 'HostName 127.0.0.1' "Port $ssh_port" 'BatchMode yes' 'KexAlgorithms curve25519-sha256' >"$homes/$name/.ssh/config"
done
install -o signing -m 600 authorized_keys "$homes/signing/.ssh"
printf '%s\n' "ListenAddress 127.0.0.1:$ssh_port" "HostKey $PWD/host_key" 'PidFile none' 'UsePAM no' 'AllowUsers signing' \
  'AuthenticationMethods publickey' 'ExposeAuthInfo yes' "SetEnv PATH=$scratch/bin:/usr/bin:/bin" >sshd_config
# Later versions of sshd are several programs, which an unpacked copy must be shown.
for part in Session Auth; do
  helper=${sshd%/sbin/*}/lib/openssh/sshd-${part,}
  [[ ! -e $helper ]] || echo "Sshd${part}Path $helper" >>sshd_config
done
"$sshd" -D -e -f "$PWD/sshd_config" 2>sshd.log &
at_exit "kill $!"
eventually grep -q 'Server listening' sshd.log

# The builders sign and deliver, the publisher checks and publishes, and apt installs.
give alice hello_1.0_all.deb
give bob libfoo1_1.0_all.deb
as alice 0 "$(block 4)"
as bob 0 "$(block 4)"
give publisher release.pub
mkdir -p "$homes/publisher/incoming" "$archive/pool/stable"
cp "$homes"/{alice,bob}/*.deb* "$homes/publisher/incoming"
as publisher 0 "$(block 5)"
cp "$homes"/publisher/incoming/*.deb "$archive/pool/stable"
write_indexes
write_release
sign_openpgp
chown -R publisher "$archive"
as publisher 0 "$(block 6)"
TRUSTED=release.pub enrolled_client
exits 0 apt-get update
installs 1.0 hello
installs 1.0 libfoo1

# The publisher has limits too.
remote="-k 'exec:ssh -T signing@signer.example.org'"
as publisher 3 "spxsign repo sign $remote --expires never $archive"
as publisher 3 "spxsign sign $remote --expires 7d incoming/hello_1.0_all.deb"

# Alice's machine is taken over. The thief gets her packages signed, and nothing else.
CONTENT=evil make_deb hello_6.6_all.deb hello 6.6
CONTENT=evil make_deb libfoo1_6.6_all.deb libfoo1 6.6
cp libfoo1_6.6_all.deb hello_6.7_all.deb
give alice ./*_6.?_all.deb
cp -r "$archive" "$homes/alice/forged"
chown -R alice "$homes/alice"
as alice 0 "spxsign sign $remote hello_6.6_all.deb"
as alice 3 "spxsign sign $remote libfoo1_6.6_all.deb"
as alice 3 "spxsign sign $remote hello_6.7_all.deb"
stderr_has 'may not sign the package libfoo1'
as alice 3 "spxsign sign $remote --list SHA256SUMS libfoo1_6.6_all.deb"
as alice 3 "spxsign repo sign $remote --expires 7d forged"
stderr_has 'may not sign anything of kind release'
as alice 3 "spxsign sign $remote forged/dists/stable/Release"
# Another command only reaches the same signer, and sshd forwards no socket.
as alice 3 "spxsign sign -k 'exec:ssh -T signing@signer.example.org spxsign serve --stdio -k unix:/run/spxsign-serve.sock' \
  libfoo1_6.6_all.deb"
become alice
"${become[@]}" ssh -N -L "$homes/alice/forwarded:/run/spxsign-serve.sock" signing@signer.example.org 2>forwarding.log &
at_exit "kill $! && wait $!"
eventually test -S "$homes/alice/forwarded"
as alice 4 'spxsign sign -k unix:forwarded libfoo1_6.6_all.deb'
stderr_has 'the signer hung up'
as alice 4 'spxsign sign -k unix:/run/spxsign-serve.sock libfoo1_6.6_all.deb'
stderr_has 'Permission denied'
for name in alice bob publisher signing; do
  as $name 0 "for file in $PWD/{etc/spxsign/serve.key,credentials/key,credentials/passphrase}; do test ! -r \$file; done"
done
present etc/spxsign/serve.key
# Not even the service's own user can look into its process.
as keeper 1 "cat /proc/$service/environ"
stderr_has 'Permission denied'

# The journal shows all that alice's key got, and the service's own has every signature.
cp ssh-alice.pub "$homes/signing/alice.pub"
as signing 0 "$(block 7)"
equal "$(cut -f2-4 "$stdout")" "$(for deb in hello_{1.0,6.6}_all.deb; do
  printf 'deb\t%s\t%s\n' "$deb" "$(sha256sum <"$deb" | cut -c-64)"
done)"
equal "$(cut -f2 "$homes/signing/journal" | grep -c "^uid=${id[signing]} from=127.0.0.1:[0-9]* key=SHA256:")" 4
equal "$(cut -f3- state/spxsign-serve/journal)" "$(cut -f3- "$homes/signing/journal")"
equal "$(cut -f2 state/spxsign-serve/journal | cut -d' ' -f1 | sort -u)" "uid=${id[signing]}"
