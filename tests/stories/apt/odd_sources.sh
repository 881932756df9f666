#!/bin/bash
# We read odd sources and URIs as apt reads them. SEEDS="1 2 3" chooses the files; see odd_sources.py.
comparison=$(realpath "$(dirname "$0")/odd_sources.py")
# shellcheck source=tests/stories/apt/client.sh
source "$(dirname "$0")/client.sh"
/usr/bin/python3 -c 'import apt_pkg' 2>/dev/null || skip 'python3-apt is not installed'

new_client
succeeds trust add --yes --name example publisher.pub
# shellcheck disable=SC2086 # one word for each seed
exits 0 /usr/bin/python3 "$comparison" "$root" ${SEEDS:-$(seq 25)}
cat "$stdout"
