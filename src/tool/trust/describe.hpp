// Keys, scopes and keyrings as they are shown, in words and in JSON.
#pragma once

#include "core/keyring/version.hpp"
#include "tool/cli/console.hpp"

namespace spxsign {

Json key_json(const PublicKey& key);
Json scope_json(const Scope& scope);
Json keyring_json(const KeyringVersion& version);

void show_key(Console& console, const PublicKey& key);
void show_keyring(Console& console, const KeyringVersion& version);

} // namespace spxsign
