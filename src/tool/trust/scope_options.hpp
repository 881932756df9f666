// The options that limit what a key may sign.
#pragma once

#include "core/format/keyring/scope.hpp"
#include "core/format/keyring/scope_change.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option scope_expires{"--expires", "TIME", "Only until then; 'never' lifts an expiry"};

/// A command's own options, then --kinds, --packages, --suites and --expires.
std::vector<Option> scope_options(std::initializer_list<Option> own);

ScopeChange chosen_scope(const Invocation& invocation);

} // namespace spxsign
