// WOTS+ one-time signatures (section 2 of the paper).
#pragma once

#include "core/crypto/sphincs256/hashes.hpp"
#include "core/crypto/tree/chains.hpp"

namespace spxsign::sphincs256 {

/// Low nibbles come first, in the message and in its checksum.
Digits wots_digits(ByteView message);

/// The function that `Chains` calls to move chains on by one position.
inline auto one_step(const Hashes& hashes) {
  return [&hashes](Rows nodes, PerItem /*chain*/, unsigned position, std::size_t count) {
    hashes.advance(nodes, position, 1, count);
  };
}

/// Computes the leaves that signatures lead to: the L-tree roots of their public values. The digits and the
/// signatures of all keys stand one after another.
void wots_leaves_from_signatures(const Hashes& hashes, const Digits& digits, ByteView signatures,
                                 Rows leaves);

/// The same for one key.
void wots_leaf_from_signature(const Hashes& hashes, const Digits& digits, ByteView signature,
                              MutableBytes leaf);

} // namespace spxsign::sphincs256
