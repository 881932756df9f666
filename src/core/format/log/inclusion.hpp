// Whether a block's statement is in a log, by the proofs that stand beside it.
#pragma once

#include "core/format/log/policy.hpp"
#include "core/format/statement/block.hpp"

namespace spxsign {

/// Where an entry stands, and how many entries the log had when that was proved.
struct LogPlace {
  std::string origin;
  std::uint64_t index = 0;
  std::uint64_t size = 0;

  bool operator==(const LogPlace&) const = default;
};

struct Inclusion {
  LogPlace place;
  LogProof proof;
};

/// The first of the block's proofs that meets the policy. Throws Reason::unlogged if none does, and says what
/// is wrong with the first. It does not ask whether the block's signature holds.
Inclusion require_inclusion(const LogPolicy& policy, const Block& block);

} // namespace spxsign
