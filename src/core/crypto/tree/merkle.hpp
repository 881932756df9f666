// Merkle trees, built and climbed a batch of nodes at a time. Every SPHINCS is made of these.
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

  /// The nodes of this height and these numbers, from pairs of their children. The pairs are used up, and may
  /// start where the nodes do.
  virtual void parents(Rows nodes, Rows pairs, unsigned height, PerItem number, std::size_t count) const = 0;

  [[nodiscard]] std::size_t node_words() const { return node_size / 4; }

  const simd::Backend& backend;
  const std::size_t node_size;
};

/// Replaces the first node of each pair, the leaf of its number, by the node that its authentication path
/// leads to. `paths` has a field of equal size for each pair, which ends in its `height` siblings, lowest
/// first.
void climb(const TreeHash& hash, Rows pairs, Numbers numbers, ByteView paths, unsigned height);

/// The same for one node.
void climb(const TreeHash& hash, MutableBytes node, std::uint32_t leaf, ByteView path);

/// Trees of one height, side by side.
struct ForestShape {
  unsigned height = 0;
  std::size_t trees = 1;
  /// About how many hashes a leaf takes.
  std::size_t leaf_cost = 1;

  /// The lowest height that has at most `max_middle_nodes` nodes, or that of the roots.
  [[nodiscard]] unsigned middle_height() const;
  [[nodiscard]] std::size_t middle_nodes() const { return trees << (height - middle_height()); }

  static constexpr std::size_t max_middle_nodes = 1024;
};

/// Builds a forest in two stages. The nodes of its middle height come in independent pieces, which may be
/// built on any threads, or taken from an earlier build. The roots then follow from those nodes. Memory grows
/// with the height, not with the number of leaves.
class Forest {
public:
  /// The hash must outlive the forest.
  Forest(const TreeHash& hash, ForestShape shape);
  Forest(const Forest&) = delete;
  Forest& operator=(const Forest&) = delete;
  virtual ~Forest() = default;

  /// Has the authentication path of this leaf written to `path` on the way, lowest node first.
  void open(std::uint32_t leaf, MutableBytes path) { openings_.push_back({leaf, path}); }

  /// Takes the middle nodes as known. All that is left to build is below the one over the only opened leaf.
  void reuse(ByteView middle);

  [[nodiscard]] std::size_t pieces() const { return pieces_.size(); }
  [[nodiscard]] double piece_cost(std::size_t piece) const;
  void build_piece(std::size_t piece);

  // These two need every piece. What they return is public.
  [[nodiscard]] const Buffer& middle() const { return middle_; }
  [[nodiscard]] Buffer roots() const;

protected:
  /// At most `batch_size` leaves, from number `first` on. Called from several threads at once.
  virtual void leaves(Rows nodes, std::uint32_t first, std::size_t count) const = 0;

private:
  class Walk;
  struct Opening {
    std::uint32_t leaf;
    MutableBytes path;
  };
  struct Piece {
    std::size_t first, count;
  };

  const TreeHash& hash_;
  ForestShape shape_;
  std::vector<Opening> openings_;
  std::vector<Piece> pieces_;
  Buffer middle_;
};

} // namespace spxsign
