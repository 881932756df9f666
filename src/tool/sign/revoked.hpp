// Tells a signer that this machine's own trust stores have revoked the key.
#pragma once

#include "core/format/key/public_key.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option strict_option{"--strict", "",
                                      "Sign nothing, instead of warning that clients will refuse it"};

/// Warns of a revoked key, or of a store that cannot be read. With --strict, throws instead.
void check_not_revoked(const Invocation& invocation, const PublicKey& key);

} // namespace spxsign
