// The rules for changing a trust store. Every change is logged.
#pragma once

#include "repo/store/store.hpp"

namespace spxsign {

enum class Change { none, added, changed, updated };

/// "unchanged", "added", "changed" or "updated".
std::string_view change_word(Change change);

/// Trusts the offer under its entry's name. If that name holds the same key or keyring already, a newer
/// keyring is followed, and the scope is replaced only if `set_scope`. A name that holds something else is
/// refused. `pin` is a fingerprint that the administrator has compared.
Change add_entry(TrustStore& store, const Offer& offer, bool set_scope, Time now,
                 std::optional<Fingerprint> pin = {});

/// Follows `file` in the entry called `name`, which must be a keyring.
Change update_entry(TrustStore& store, std::string_view name, const KeyringFile& file, Time now,
                    std::optional<Fingerprint> pin = {});

struct EntryUpdate {
  std::string name;
  Change change = Change::none;
  /// Why this entry could not follow.
  std::optional<Error> problem;
};

/// Updates every entry of the keyring in `file`, so that none goes on trusting a key that it revokes. The
/// caller applies the file's own revocations afterwards, so that a root which signed one of the new versions
/// still counts for it.
std::vector<EntryUpdate> update_entries(TrustStore& store, const KeyringFile& file, Time now,
                                        std::optional<Fingerprint> pin = {});

void remove_entry(TrustStore& store, const std::string& name, Time now);

/// Revokes everywhere. Returns whether that is news.
bool revoke_key(TrustStore& store, const Fingerprint& key, std::string_view why, Time now);
bool apply_revocation(TrustStore& store, const Revocation& revocation, Time now);

} // namespace spxsign
