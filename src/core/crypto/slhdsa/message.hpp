// The two hashes that read the message, and what the digest selects (FIPS 205, sections 9.2 and 11).
#pragma once

#include "core/crypto/slhdsa/hashes.hpp"

namespace spxsign::slhdsa {

/// PRF_msg: writes R, which is public.
void randomize(const Hashes& hashes, ByteView sk_prf, ByteView randomizer, const Message& message,
               MutableBytes r);

struct Selection {
  /// The leaf of each FORS tree, numbered across all of them.
  Numbers fors_leaves;
  /// The tree of the bottom layer, and the key pair in it.
  std::uint64_t tree = 0;
  std::uint32_t leaf = 0;

  /// Moves `tree` and `leaf` to the layer above.
  void ascend(unsigned tree_height);
};

/// H_msg, cut into its fields.
Selection select(const Hashes& hashes, ByteView r, ByteView public_key, const Message& message);

/// Group number `index` of `bits` bits, counted from the highest bit of the first byte (Algorithm 4).
/// Bits past the end are zero.
std::uint32_t big_endian_digit(ByteView bytes, std::size_t index, unsigned bits);

} // namespace spxsign::slhdsa
