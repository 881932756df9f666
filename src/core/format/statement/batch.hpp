// One signature for many files: a Merkle tree of their statements (RFC 9162, section 2.1).
#pragma once

#include "core/format/statement/block.hpp"

namespace spxsign {

inline constexpr std::array<std::uint8_t, 1> leaf_prefix{0};
inline constexpr std::array<std::uint8_t, 1> parent_prefix{1};

template <class Hash> typename Hash::Digest hash_of_parts(std::initializer_list<ByteView> parts) {
  Hash hash;
  for (const ByteView part : parts) {
    hash.update(part);
  }
  return hash.finish();
}

Buffer batch_hash(const Scheme& scheme, std::initializer_list<ByteView> parts);

/// Calls `visit(height, sibling)` on the way from a leaf to the root. The last node of an odd level has no
/// sibling and moves up as it is, which gives the RFC's tree.
template <class Visit> void climb_batch(std::uint64_t index, std::uint64_t width, Visit&& visit) {
  for (std::size_t height = 0; width > 1; ++height, index /= 2, width = width / 2 + width % 2) {
    if ((index ^ 1) < width) {
      visit(height, index ^ 1);
    }
  }
}

/// SHA-512 for the algorithms whose statements carry it, else SHA-256.
std::size_t batch_node_size(const Scheme& scheme);
std::size_t batch_path_nodes(std::uint64_t leaf, std::uint64_t leaves);

/// The root that a leaf's statement and path lead to.
Buffer batch_root_from(const Block& leaf);

} // namespace spxsign
