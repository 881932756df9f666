#!/bin/bash
# Every command that uses threads, on more of them than there are cores. scripts/races runs this too.
# shellcheck source=tests/stories/apt/archive.sh
source "$(dirname "$0")/../apt/archive.sh"
files=(file-{1..8})
for file in "${files[@]}"; do echo "$file" >"$file"; done

for algorithm in SPHINCS-256 SLH-DSA-SHA2-128f SPHINCS+-SHA2-128f-q10; do
  rm -f key.*
  make_key key -a "$algorithm" -j 4
  for jobs in 1 4; do
    SOURCE_DATE_EPOCH=1 succeeds sign -k key.key --deterministic -j "$jobs" file-1 -o "$jobs.spxsig"
  done
  same 1.spxsig 4.spxsig
  succeeds sign -k key.key -j 4 "${files[@]}"
  succeeds verify -p key.pub -j 4 "${files[@]}"
done

make_key publisher
succeeds trust add publisher.pub
succeeds sign -k publisher.key -j 4 --batch "${files[@]}"
echo changed >file-5
refuses 1 altered verify -j 4 "${files[@]}"
json_is 'map(.ok)' '[true,true,true,true,false,true,true,true]' --slurp
sha256sum "${files[@]}" >SHA256SUMS
succeeds sign -k publisher.key SHA256SUMS
succeeds verify --check -j 4 SHA256SUMS

succeeds request create -j 4 -p publisher.pub -o request "${files[@]}"
succeeds request sign -j 4 -k publisher.key -o response --yes request
succeeds request apply -j 4 response
succeeds verify -j 4 "${files[@]}"

for package in one two three four; do add_package "$package" 1.0; done
build 1.0
succeeds repo sign -j 4 -k publisher.key --expires 1d "$archive"
succeeds repo verify -j 4 --deep "$archive"
