// The rules for changing a trust store. Every change is logged.
#pragma once

#include "repo/store/store.hpp"

namespace spxsign {

enum class Change { none, added, changed, updated };

/// "unchanged", "added", "changed" or "updated".
std::string_view change_word(Change change);

/// Trusts the offer under its entry's name. If that name holds the same key or keyring already, a newer
/// keyring is followed, and the scope is replaced only if `set_scope`. A name that holds something else is
/// refused.
Change add_entry(TrustStore& store, const Offer& offer, bool set_scope, Time now);

/// The entries that `file`, which has a keyring, is an update for. Throws if there are none.
std::vector<std::string> entries_following(const TrustStore& store, const KeyringFile& file);

/// Follows `file` in the entry called `name`, which must be a keyring.
Change update_entry(TrustStore& store, std::string_view name, const KeyringFile& file, Time now);

void remove_entry(TrustStore& store, const std::string& name, Time now);

/// Revokes everywhere. Returns whether that is news.
bool revoke_key(TrustStore& store, const Fingerprint& key, std::string_view why, Time now);
bool apply_revocation(TrustStore& store, const Revocation& revocation, Time now);

} // namespace spxsign
