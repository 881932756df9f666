#!/bin/bash
# Whatever odd repository plain apt installs from, an enrolled apt installs from too, and the same package.
# SEEDS="1 2 3" chooses the repositories; see odd_repository.py.
generator=$(realpath "$(dirname "$0")/odd_repository.py")
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
needs zstd lz4
declare -A odd
ahead='' behind=''
another_mirror ahead
another_mirror behind
mkdir debs
make_deb debs/demo-1.deb demo 1
make_deb debs/demo-2.deb demo 2
make_deb debs/other.deb other 1

# generate VERSION: the mirror "behind" keeps the release before it.
generate() {
  mkdir -p "$archive"
  sync_mirror behind
  rm -rf "$archive"
  eval "$(/usr/bin/python3 "$generator" "$seed" "$1" "$archive" debs)"
  local folder=$archive/${odd[folder]} operand=$archive
  sign_openpgp "$folder"
  case ${odd[files]} in
    InRelease) rm "$folder"/Release{,.gpg} ;;
    Release) rm "$folder/InRelease" ;;
  esac
  [[ ${odd[suite]} != */ ]] || operand=$folder
  signed=0
  spxsign repo sign -k publisher.key --expires 7d "$operand" 2>signing.log >&2 || signed=$?
  verified=0
  spxsign repo verify -p publisher.pub --deep --partial "$operand" 2>>signing.log >&2 || verified=$?
  sync_mirror ahead
}

# as plain|enrolled: turns to that client, for which the mirrors' faults start anew.
as() {
  root=$PWD/$1 lists=$PWD/$1/var/lib/apt/lists APT_CONFIG=$PWD/$1.conf
  SPXSIGN_STORE=$root/var/lib/spxsign/trust.db
  local name
  for ON in requests ahead; do
    no_faults
    [[ ${odd[faults]} != none && ${odd[route]} == @(direct|list*) ]] || continue
    for name in InRelease Release.spxsig; do
      [[ ${odd[faults]} == truncate && ${odd[files]} == Release ]] || fault "*/$name" 1 "${odd[faults]}"
    done
    for name in /Release /Release.keyring '/Packages*' .deb; do fault "*$name" 1 503; done
  done
  unset ON
  if [[ ${odd[route]} == redirector ]]; then
    fault '*Release' all 302 "$ahead"
    fault '*.deb' all 302 "$ahead"
    fault '*' all 302 "$behind"
  fi
}

set_up() {
  as "$1"
  new_client
  configure 'Acquire::Retries "1"; Acquire::Retries::Delay "false";'
  [[ ${odd[keep]} == plain ]] ||
    configure "Acquire::IndexTargets::deb::Packages { KeepCompressed true; KeepCompressedAs ${odd[keep]}; };"
  case ${odd[route]} in
    direct | redirector) uri=$mirror ;;
    moved) uri=${mirror%/*}/moved/debian ;;
    password) uri=http://reader:s3cret@127.0.0.1:$port/private/debian ;;
    file) uri=file:$archive ;;
    list*)
      uri=mirror+file:$root/${odd[route]}
      printf '%s\tpriority:%s\n' "$ahead/gone" 1 "$ahead/debian" 2 "$behind/debian" 3 >"$root/list"
      [[ $uri != *.gz ]] || gzip "$root/list"
      ;;
  esac
  local options='' components=' main'
  [[ ${odd[date]} != future ]] || options=check-date=no
  [[ ${odd[suite]} != */ ]] || components=''
  add_source_line "$uri" "$options" "${odd[suite]}$components"
}

# upgrades_to VERSION: whether the client can.
upgrades_to() {
  apt-get update --error-on=any >"$stdout" 2>"$stderr" && apt-get install -y demo >"$stdout" 2>"$stderr" &&
    [[ $(content_of) == "$1" ]]
}

compare() {
  local version
  for version in 1 2; do
    generate $version
    if ((version == 1)); then
      echo "seed $seed: ${odd[oddities]}"
      set_up plain
      set_up enrolled
      succeeds trust add --yes --name example publisher.pub
      succeeds apt enable "$uri" --trust example --origin "${odd[origin]}"
    fi
    as plain
    upgrades_to $version || return 0
    ((signed == 0)) || fail "repo sign ended with $signed: $(cat signing.log)"
    as enrolled
    upgrades_to $version || fail "only plain apt gets version $version"
    succeeds apt status
    # A release from the future is for a client that was told not to mind, which these two are not.
    if [[ ${odd[date]} != future ]]; then
      ((verified == 0)) || fail "repo verify ended with $verified: $(cat signing.log)"
      as enrolled
      [[ $uri == mirror* ]] || succeeds repo verify -p publisher.pub "$uri" --suite "${odd[suite]}" --deep --partial
    fi
    # With no date that apt can read, a release is as old as its signature, which counts in seconds.
    [[ $version == 2 || ${odd[date]} != @(zoned|iso|words|none) ]] || sleep 1
  done

  # However odd, the first release does not come back.
  rm -rf "$archive"
  cp -a behind/debian "$archive"
  sync_mirror ahead
  rm "$lists"/*Release* "$lists"/*Packages*
  update_fails
  apt_said 'spxsign refused it (rollback)'
  ordinary=$((ordinary + 1))
}

ordinary=0
for seed in ${SEEDS:-1 2 3}; do compare; done
echo "plain apt took $ordinary of these repositories"
((ordinary > 0)) || fail 'nothing was compared'
