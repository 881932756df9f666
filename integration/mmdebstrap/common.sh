# shellcheck shell=sh
# What the hooks for mmdebstrap share. It gives each of them the new system's folder. See fleet.md.
set -eu
# shellcheck disable=SC2034 # The hooks use it.
root=$1
export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG"

# refuse CAUSE HINT
refuse() {
  printf 'error: spxsign: %s\nhint: %s\n' "$1" "$2" >&2
  exit 1
}

# The gate cannot run before the system exists. So a package counts as verified only because it can have come
# from nowhere but the transport, and apt has then checked it against a release that the transport passed.
require_transport_alone() {
  # shellcheck disable=SC2016
  sites=$(apt-get indextargets --no-release-info --format '$(SITE)')
  plain=$(printf '%s\n' "$sites" | sed '/^spx+/d' | sort -u | paste -sd ' ')
  [ -z "$plain" ] ||
    refuse "nothing would verify the packages of $plain" 'enrol that source, and start its URI with spx+'
}

# With "Enforce: no" the transport passes anything. All but letters and a few signs are dropped first, so that the
# field is found however the file was saved.
require_enforcement() {
  for file in "$root"/etc/spxsign/sources.d/*.enrolment; do
    if tr '\r' '\n' <"$file" | LC_ALL=C tr -cd 'A-Za-z#:\n' | LC_ALL=C grep -i '^enforce:' | LC_ALL=C grep -qvix 'enforce:yes'; then
      refuse "${file##*/} only reports, so nothing would refuse a forged package" \
        'build from a copy of it that has no Enforce line, in the folder that SPXSIGN_ENROLMENTS names'
    fi
  done
}
