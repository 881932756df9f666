// Compresses the ends of the Winternitz chains of many keys into their leaves.
#pragma once

#include "core/crypto/sphincs256/hashes.hpp"

#include <bit>

namespace spxsign::sphincs256 {

/// The L-trees of a batch of keys, fed one chain at a time. It holds at most one finished subtree of each
/// height.
class LTrees {
public:
  LTrees(const Hashes& hashes, std::size_t count)
      : hashes_(hashes), count_(count), stack_((ltree_height + 1) * node_words, count) {}

  /// The place for the next chain, with room for one more after it.
  [[nodiscard]] Rows next() const { return stack_.rows(depth_ * node_words); }

  /// Adds the ends of the chain that the caller has written at `next()`.
  void push() {
    ++depth_;
    const auto finished = static_cast<unsigned>(std::countr_zero(++leaves_));
    for (unsigned height = 0; height < finished; ++height) {
      join(height);
    }
  }

  /// After the last chain, the stack holds subtrees of falling heights. The smallest is joined to the one
  /// before it, whatever their heights, until only the root is left.
  [[nodiscard]] Rows roots() {
    for (std::size_t rest = leaves_ & (leaves_ - 1); rest != 0; rest &= rest - 1) {
      join(static_cast<unsigned>(std::countr_zero(rest)));
    }
    return stack_.rows();
  }

private:
  void join(unsigned height) {
    const Rows pair = stack_.rows((--depth_ - 1) * node_words);
    hashes_.parents(pair, pair, height, count_);
  }

  const Hashes& hashes_;
  std::size_t count_;
  Batch stack_;
  std::size_t depth_ = 0;
  std::size_t leaves_ = 0;
};

} // namespace spxsign::sphincs256
