// The part of the decision that asks whether a key may sign a thing: revocation, role, tier, expiry and
// scope.
#pragma once

#include "core/trust/entry.hpp"
#include "core/trust/subject.hpp"

namespace spxsign {

/// The refusal of a key that no entry holds.
Error unknown_key(const Trust& trust, const Fingerprint& key);

/// The entry's signing key with this fingerprint. Throws if it is none, or is one no longer.
const PublicKey& signing_key(const Trust& trust, const TrustEntry& entry, const Fingerprint& key);

/// Throws unless such a thing lies within that one scope now. `key` is only for the message.
void require_within(const Scope& scope, const PublicKey& key, const Observed& observed, Time now);

/// Throws unless `entry` lets `key` sign such a thing now. `decide` asks this of each block; a publisher asks
/// it beforehand, so as not to sign what clients would refuse.
void require_authority(const Trust& trust, const TrustEntry& entry, const Fingerprint& key,
                       const Observed& observed, Time now);

} // namespace spxsign
