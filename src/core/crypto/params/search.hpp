// Finds parameter sets, as Kölbl and Philipoom do in section 2 of "A note on SPHINCS+ parameter sets".
#pragma once

#include "core/crypto/params/cost.hpp"

#include <vector>

namespace spxsign::params {

struct Goal {
  /// The least `fors_bits`, up to 256. The hash is the shortest of 16, 24 and 32 bytes that has as many.
  unsigned bits = 0;
  double log2_signatures = 0;
  /// The note's bound on the cost of signing, about a minute.
  std::uint64_t most_hashes = 1'000'000'000;
  std::vector<unsigned> chain_lengths = {16};
};

/// The sets that meet `goal` and that no other beats on both signature size and signing cost, smallest first.
std::vector<Parameters> search(const Goal& goal);

} // namespace spxsign::params
