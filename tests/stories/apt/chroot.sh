#!/bin/bash
# With DPkg::Chroot-Directory apt runs the gate inside the chroot, where it cannot see apt's lists.
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"

publish 1.0
enrolled_client
updates_to 1.0
configure "DPkg::Chroot-Directory \"$root\";"
refuses 3 unsigned apt status
stderr_has DPkg::Chroot-Directory
((EUID == 0)) || skip 'only root can chroot'

# copy_in PROGRAM: with its libraries.
copy_in() {
  local file
  for file in "$1" $(ldd "$1" | grep -o '/[^ ]*'); do install -D "$file" "$root$file"; done
}

# A stand-in for dpkg shows whether apt got as far as running it.
copy_in /bin/sh
mkdir -p "$root/tmp" "$root/usr/bin"
printf '#!/bin/sh\ncase "$*" in *--unpack*) : >/unpacked ;; esac\n' | install /dev/stdin "$root/usr/bin/dpkg"

# The chroot lacks both grep and the gate, then just the gate, and then nothing.
install_refused 'grep: not found'
copy_in "$(command -v grep)"
install_refused "DPkg::Chroot-Directory=$root"
if ! is_sanitized; then # A sanitizer needs /proc.
  copy_in "$SPXSIGN_APT"
  install_refused 'cannot check packages with DPkg::Chroot-Directory'
fi
absent "$root/unpacked"

# The documented way to do without the gate there.
echo '#clear DPkg::Pre-Install-Pkgs;' >no-hooks.conf
exits 0 apt-get install -y -c no-hooks.conf demo
present "$root/unpacked"
