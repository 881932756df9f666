// What an operator says about a scope.
#pragma once

#include "core/format/keyring/scope.hpp"

namespace spxsign {

/// What is left unsaid stays, so that renewing a key never widens it.
struct ScopeChange {
  /// The kinds, packages and suites, which are replaced together.
  std::optional<Scope> reach;
  /// end_of_time lifts the expiry.
  std::optional<Time> expires;

  [[nodiscard]] Scope applied_to(const Scope& scope) const {
    Scope changed = reach.value_or(scope);
    changed.expires = expires == end_of_time ? std::nullopt : expires ? expires : scope.expires;
    return changed;
  }
};

} // namespace spxsign
