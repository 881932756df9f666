#!/bin/bash
# omniwitness cosigns our log beside litewitness, and refuses a fork of it.
# shellcheck source=tests/stories/log/real_peers.sh
source "$(dirname "$0")/real_peers.sh"
needs_peers omniwitness generate_keys

start_litewitness
# It contacts nobody unless an option names a distributor, a bastion or a list of logs.
exits 0 "$peers/generate_keys" --origin witness.example/omni --out_priv omni.key --out_pub omni.pub
exits 0 "$peers/generate_keys" --origin witness.example/omni --mldsa --out_priv mldsa.key --out_pub mldsa.pub
port=$(free_port)
printf '%s\n' Logs: '  - Origin: example.org/log' "    URL: http://127.0.0.1:$port/" "    PublicKey: $key" >logs.yaml
"$peers/omniwitness" --listen "127.0.0.1:$port" --metrics_listen '' \
  --private_key_path omni.key --private_key_path mldsa.key --additional_logs logs.yaml 2>omni.log &
at_exit "kill $!"
add_witness omni "$(cosigning_key witness.example/omni "$(cut -d+ -f3- omni.pub)")" "$port"

fill_log
backup_is_refused
