// Builds Merkle trees from their leaves, a batch of nodes at a time, as key generation and signing must.
#pragma once

#include "core/crypto/tree/merkle.hpp"

namespace spxsign {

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

  /// Asks for the authentication path of this leaf. Building the forest then writes it to `path`, lowest node
  /// first.
  void open(std::uint32_t leaf, MutableBytes path) { openings_.push_back({leaf, path}); }

  /// Takes the middle nodes from an earlier build. Exactly one leaf must be opened, and only the subtree that
  /// holds it is built again.
  void reuse(ByteView middle);

  [[nodiscard]] ForestShape layout() const { return shape_; }
  [[nodiscard]] bool is_reused() const { return reused_; }

  [[nodiscard]] std::size_t pieces() const { return pieces_.size(); }
  [[nodiscard]] double piece_cost(std::size_t piece) const;
  void build_piece(std::size_t piece);

  // Call these two only after every piece has been built. What they return is public.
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
  bool reused_ = false;
};

} // namespace spxsign
