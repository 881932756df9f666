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

/// Replaces `message` by the leaf that a signature of it leads to: the L-tree root of the public values.
void wots_leaf_from_signature(const Hashes& hashes, ByteView signature, MutableBytes message);

} // namespace spxsign::sphincs256
