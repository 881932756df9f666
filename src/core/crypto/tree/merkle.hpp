// Merkle trees, climbed a batch of nodes at a time. Every SPHINCS is made of these.
#pragma once

#include "core/crypto/tree/batch.hpp"
#include "simd/backend.hpp"

namespace spxsign {

/// How two nodes become one. Leaves have height 0, and the nodes of one height are numbered from left to
/// right.
class TreeHash {
public:
  TreeHash(const simd::Backend& kernels, std::size_t size) : backend(kernels), node_size(size) {}
  TreeHash(const TreeHash&) = delete;
  TreeHash& operator=(const TreeHash&) = delete;
  virtual ~TreeHash() = default;

  /// Computes the nodes that have this height and these numbers, from the pairs of their children. The pairs
  /// are overwritten, and may start at the same address as the nodes.
  virtual void parents(Rows nodes, Rows pairs, unsigned height, PerItem number, std::size_t count) const = 0;

  [[nodiscard]] std::size_t node_words() const { return node_size / 4; }

  const simd::Backend& backend;
  const std::size_t node_size;
};

/// The first node of each pair is a leaf, whose number is in `numbers`. This replaces it by the node that its
/// authentication path leads to. `paths` has one field for each pair, all of equal size. A field ends in the
/// `height` siblings of the path, lowest first.
void climb(const TreeHash& hash, Rows pairs, Numbers numbers, ByteView paths, unsigned height);

/// The same for one node.
void climb(const TreeHash& hash, MutableBytes node, std::uint32_t leaf, ByteView path);

} // namespace spxsign
