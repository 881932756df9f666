#!/bin/bash
# The recipe for a TPM works as printed. Another TPM does not open the key, and then the backup does.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/token/page.sh
source "$project/tests/stories/token/page.sh"
needs swtpm systemd-creds /usr/bin/python3
for library in libtss2-{esys,mu,rc,tcti-swtpm}; do
  [[ $(PATH=$PATH:/sbin ldconfig -p) == *$library.so* ]] || skip "$library is not installed"
done

# This systemd-creds uses the TPM whose state is in the folder $TPM. systemd 252 leaves sessions open, for the kernel's
# resource manager to close. There is none here, so the TPM is started anew for each call.
SYSTEMD_CREDS=$(command -v systemd-creds)
export SYSTEMD_CREDS TPM=$PWD/first
mkdir first second
install /dev/stdin "$scratch/bin/systemd-creds" <<'END'
#!/bin/bash
rm -f "$TPM"/socket*
swtpm socket --tpm2 --tpmstate "dir=$TPM" --flags not-need-init,startup-clear \
  --server "type=unixio,path=$TPM/socket" --ctrl "type=unixio,path=$TPM/socket.ctrl" &>"$TPM/log" &
trap 'kill $!; wait' EXIT
until [[ -S $TPM/socket && -S $TPM/socket.ctrl ]] || ((++tries > 600)); do sleep 0.05; done
"$SYSTEMD_CREDS" --tpm2-device="swtpm:path=$TPM/socket" "$@" || status=$?
# TPM2_Shutdown, without which each start would count as a guess at a secret.
/usr/bin/python3 -c 'import socket, sys
tpm = socket.socket(socket.AF_UNIX)
tpm.connect(sys.argv[1])
tpm.sendall(bytes.fromhex("8001 0000000c 00000145 0000"))
tpm.recv(10)' "$TPM/socket"
exit "${status:-0}"
END

echo 'my own' >typed
follow_recipe 's/key passwd/& --new-passphrase-file typed/' 1 2

TPM=$PWD/second
refuses 4 passphrase sign -k release.key --passphrase-command 'systemd-creds decrypt --name=release release.cred -' hello
stderr_has 'the command ended with status 1'
succeeds sign -k backup.key --passphrase-file typed hello
succeeds verify -p release.pub hello
