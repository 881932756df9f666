// The digest of the message, and what it selects (FIPS 205, sections 9.2 and 11).
#pragma once

#include "core/crypto/slhdsa/hashes.hpp"

namespace spxsign::slhdsa {

template <class Hash>
void absorb(Hash& hash, std::initializer_list<ByteView> prefixes, const Message& message) {
  for (const ByteView prefix : prefixes) {
    hash.update(prefix);
  }
  message([&](ByteView piece) { hash.update(piece); });
}

/// The hash of the prefixes and the message, for SHAKE and Haraka.
void sponge_of(const Hashes& hashes, std::initializer_list<ByteView> prefixes, const Message& message,
               MutableBytes out);

/// M' of Algorithms 22 and 24. It refers to `message` and `context`.
Message in_context(const Instance& instance, const Message& message, ByteView context);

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
