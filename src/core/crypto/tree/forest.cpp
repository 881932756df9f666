#include "core/crypto/tree/forest.hpp"

#include "core/base/secret.hpp"
#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/scheme/stack.hpp"

#include <algorithm>

namespace spxsign {

unsigned ForestShape::middle_height() const {
  unsigned middle = height;
  while (middle > 0 && (trees << (height - middle + 1)) <= max_middle_nodes) {
    --middle;
  }
  return middle;
}

/// Computes the nodes of one height from those of a lower one. It goes depth first, so it needs memory for
/// only two batches at each height in between, and still gives each kernel call as many nodes as the tree
/// allows.
class Forest::Walk {
public:
  enum class From { leaves, middle };

  Walk(const Forest& forest, From from, unsigned top)
      : forest_(forest), hash_(forest.hash_), from_(from),
        bottom_(from == From::leaves ? 0 : forest.shape_.middle_height()), top_(top),
        levels_((top - bottom_ + 1) * hash_.node_words(), 2 * batch_size),
        pairs_(2 * hash_.node_words(), batch_size) {}

  /// Fills `out` with the nodes of the top height from number `first` on.
  void run(std::size_t first, MutableBytes out) {
    while (!out.empty()) {
      const std::size_t count = std::min(batch_size, out.size() / hash_.node_size);
      compute(level(top_), top_, first, count);
      for (std::size_t i = 0; i < count; ++i) {
        get_item(level(top_), i, take(out, hash_.node_size));
      }
      first += count;
    }
  }

private:
  [[nodiscard]] Rows level(unsigned height) const {
    return levels_.rows((height - bottom_) * hash_.node_words());
  }

  void compute(Rows nodes, unsigned height, std::size_t first, std::size_t count) {
    if (height > bottom_) {
      const Rows children = level(height - 1);
      for (std::size_t done = 0; done < 2 * count; done += batch_size) {
        compute(from_item(children, done), height - 1, 2 * first + done,
                std::min(batch_size, 2 * count - done));
      }
      collect_siblings(children, height - 1, 2 * first, 2 * count);
      hash_.backend.moves.pair_up(pairs_.rows(), children, hash_.node_words(), count);
      hash_.parents(nodes, pairs_.rows(), height, counting(first), count);
    } else if (from_ == From::leaves) {
      forest_.leaves(nodes, static_cast<std::uint32_t>(first), count);
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        put_item(nodes, i, field_at(ByteView(forest_.middle_), first + i, hash_.node_size));
      }
    }
  }

  void collect_siblings(Rows nodes, unsigned height, std::size_t first, std::size_t count) const {
    for (const Opening& opening : forest_.openings_) {
      const std::size_t item = ((opening.leaf >> height) ^ 1) - first; // wraps if it lies to the left
      if (item < count && height * hash_.node_size < opening.path.size()) {
        get_item(nodes, item, field_at(opening.path, height, hash_.node_size));
      }
    }
  }

  const Forest& forest_;
  const TreeHash& hash_;
  From from_;
  unsigned bottom_;
  unsigned top_;
  Batch levels_;
  Batch pairs_;
};

Forest::Forest(const TreeHash& hash, ForestShape shape)
    : hash_(hash), shape_(shape), middle_(shape.middle_nodes() * hash.node_size) {
  // A piece is normally a full batch of middle nodes, so that no lane is idle. If those nodes are the roots
  // of tall subtrees, nearly all the work lies far below them, and a piece can be smaller at little cost.
  constexpr unsigned tall = 8;
  const std::size_t nodes =
      std::max<std::size_t>(batch_size >> (std::max(shape.middle_height(), tall) - tall), 1);
  for (std::size_t first = 0; first < shape.middle_nodes(); first += nodes) {
    pieces_.push_back({first, std::min(nodes, shape.middle_nodes() - first)});
  }
}

void Forest::reuse(ByteView middle) {
  middle_ = to_buffer(middle);
  reused_ = true;
  pieces_.clear();
  if (shape_.middle_height() > 0) {
    pieces_.push_back({openings_.at(0).leaf >> shape_.middle_height(), 1});
  }
}

double Forest::piece_cost(std::size_t piece) const {
  return static_cast<double>(pieces_[piece].count << shape_.middle_height()) *
         static_cast<double>(shape_.leaf_cost);
}

void Forest::build_piece(std::size_t piece) {
  const StackWiper wiper;
  const auto [first, count] = pieces_[piece];
  const MutableBytes nodes = MutableBytes(middle_).subspan(first * hash_.node_size, count * hash_.node_size);
  Walk(*this, Walk::From::leaves, shape_.middle_height()).run(first, nodes);
  declassify(nodes.data(), nodes.size()); // Any node above the one-time secrets may appear in a signature.
}

Buffer Forest::roots() const {
  Buffer roots(shape_.trees * hash_.node_size);
  Walk(*this, Walk::From::middle, shape_.height).run(0, roots);
  return roots;
}

} // namespace spxsign
