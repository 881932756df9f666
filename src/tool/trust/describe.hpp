// Keys, scopes, keyrings and entries as they are shown, in words and in JSON.
#pragma once

#include "core/trust/decision.hpp"
#include "tool/cli/console.hpp"
#include "tool/cli/log_place.hpp"

namespace spxsign {

Json key_json(const PublicKey& key);
Json scope_json(const Scope& scope);
Json keyring_json(const KeyringVersion& version);

std::string entry_line(const TrustEntry& entry);
Json entry_json(const TrustEntry& entry);

void show_key(Console& console, const PublicKey& key);
void show_keyring(Console& console, const KeyringVersion& version);

} // namespace spxsign
