#!/usr/bin/env bash
# Every tier signs packages and keyrings, and the research tier only for those who ask for it.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

make_deb app_1_all.deb app 1
echo data >file
algorithms=(SPHINCS-256 slh-dsa-shake-128f SLH-DSA-SHA2-192f SPHINCS+-SHAKE-256f-q10)
research=()
if spxsign params list | grep Simpira >/dev/null; then
  research=(SPHINCS-256-Simpira SPHINCS-256-Haraka SPHINCS+-Haraka-128f-robust)
fi

for algorithm in "${algorithms[@]}" "${research[@]}"; do
  rm -f root.* online.* vendor.keyring
  make_key root -a "$algorithm" --experimental
  make_key online -a "$algorithm" --experimental
  succeeds keyring init vendor.keyring --name "$algorithm" --root root.pub --experimental
  succeeds keyring add vendor.keyring online.pub --experimental
  succeeds keyring sign vendor.keyring -k root.key
  succeeds trust add vendor.keyring --experimental
  for how in --armor --batch; do
    succeeds sign -k online.key "$how" app_1_all.deb file
    succeeds verify app_1_all.deb file
  done

  # The larger sets do not rest on SHA-256.
  succeeds --json inspect file.spxsig
  if [[ $algorithm =~ -(192|256)f ]]; then
    json_is '[.blocks[0] | .sha512, (.batch.root | length)]' "[\"$(sha512sum <file | cut -c1-128)\",128]"
  else
    json_is '[.blocks[0] | .sha512, (.batch.root | length)]' '[null,64]'
  fi
done

refuses 2 usage keygen other -a SLH-DSA-SHA2-128x --no-passphrase
stderr_has 'did you mean SLH-DSA-SHA2-128'
if ((${#research[@]} > 0)); then
  refuses 2 usage keygen other -a "${research[0]}" --no-passphrase
  refuses 3 experimental trust add online.pub
  refuses 3 experimental verify -p vendor.keyring file
  refuses 3 experimental keyring init other.keyring --name other --root root.pub
fi
