// What a key's holder will sign for others. `serve` and `request sign` both ask here.
#pragma once

#include "core/format/keyring/scope.hpp"
#include "core/format/request/response.hpp"
#include "core/format/statement/contents.hpp"
#include "repo/signing/service/memory_budget.hpp"

namespace spxsign {

struct RequestPolicy {
  Scope scope;
  /// If set, every signature must expire within this time.
  std::optional<Seconds> longest;

  /// Throws a refusal unless all of `plan`, which was made from `request`, may be signed now. The scope is
  /// held against what a verifier would find, by the verifier's own rules. So wherever a false claim about a
  /// file could widen it, that file is read from `contents`.
  void require_allows(const Request& request, const SigningPlan& plan, const Contents& contents, Time now,
                      const MemoryAccount& memory = {}) const;
};

} // namespace spxsign
