// Collects the shares of a key: those in files, and then those that holders type.
#pragma once

#include "repo/signing/ceremony/recovery.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option share_option{"--share", "FILE",
                                     "A share of the key that -p names; others are typed in", repeatable};

/// Asks one holder. Returns false if there is no terminal, or if nothing was typed.
bool add_typed_share(const Invocation& invocation, Recovery& recovery);

/// From the shares that `recovery` has, with a progress bar.
SecretKey recover_key(const Invocation& invocation, const Recovery& recovery);

/// Reads every --share, has more typed for as long as there are too few, and recovers the key.
SecretKey key_from_shares(const Invocation& invocation, Recovery& recovery);

} // namespace spxsign
