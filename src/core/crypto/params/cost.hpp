// How many hash calls each operation makes.
#pragma once

#include "core/crypto/gravity/parameters.hpp"
#include "core/crypto/slhdsa/parameters.hpp"

#include <cstdint>

namespace spxsign::params {

using slhdsa::Parameters;

/// A call counts once, however long its input.
struct Cost {
  std::uint64_t generate = 0;
  /// One computation of a signature, with no tree kept from before.
  std::uint64_t sign = 0;
  /// With WOTS chains that are half done, as they are on average.
  std::uint64_t verify = 0;
};

/// Counts F, H, T, both PRFs and the message hash.
Cost cost_of(const Parameters& set);

/// Counts F and H. Its secrets come from a stream cipher, not from a call each.
Cost cost_of_sphincs256();
/// Likewise. Signing takes the cached tree as given, and verifying has an octopus of the average size.
Cost cost_of_gravity(const gravity::Parameters& set);

} // namespace spxsign::params
