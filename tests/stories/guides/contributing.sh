#!/bin/bash
# The story that CONTRIBUTING.md shows is one that passes.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"

fenced CONTRIBUTING.md sh 1 >story
exits 0 bash -c "$(<story)" "$project/tests/stories/files/changed.sh"
sed -i /flip_byte/d story
exits 1 bash -c "$(<story)" "$project/tests/stories/files/changed.sh"
