#!/bin/bash
# The recipe for age works as printed, and another identity does not open the key.
# shellcheck source=tests/stories/lib.sh
source "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/stories/token/page.sh
source "$project/tests/stories/token/page.sh"
needs age age-keygen

follow_recipe '' 3
exits 0 age-keygen -o other.txt
refuses 4 passphrase sign -k release.key --passphrase-command 'age --decrypt -i other.txt release.age' hello
stderr_has 'the command ended with status 1'
