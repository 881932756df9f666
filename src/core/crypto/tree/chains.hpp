// The Winternitz chains of a single one-time key, walked side by side.
#pragma once

#include "core/crypto/tree/batch.hpp"

namespace spxsign {

/// For each chain, the position that a signature reveals: the digits of the message, then those of its
/// checksum.
using Digits = std::vector<std::uint8_t>;

/// Each chain needs a different number of steps, so a lane that kept to one chain would often be idle.
/// Instead the chains are sorted by digit, and all advance one position at a time. Those that still have to
/// move are then always neighbours in the batch, and fill the lanes without gaps.
class Chains {
public:
  /// `positions` is the Winternitz parameter w.
  Chains(const Digits& digits, unsigned positions, std::size_t node_words);

  /// The place of one chain's node.
  [[nodiscard]] Rows node(std::size_t chain) const { return nodes_.rows(0, item_of_chain_[chain]); }
  [[nodiscard]] Rows nodes() const { return nodes_.rows(); }
  /// For each item of `nodes()`, the number of its chain.
  [[nodiscard]] PerItem numbers() const { return chain_of_item_.from(0); }

  /// Reads or writes all nodes in the order of the chains.
  void put(const simd::Moves& moves, ByteView nodes) const;
  void get(MutableBytes nodes) const;

  // Both call `step(nodes, chain numbers, position, count)` to move some chains on from a position.

  /// From the secret values to the signature.
  template <class Step> void walk_to_digits(const Step& step) const {
    for (unsigned position = 0; position + 1 < reached_.size(); ++position) {
      const std::size_t ended = reached_[position];
      step(nodes_.rows(0, ended), chain_of_item_.from(ended), position, item_of_chain_.size() - ended);
    }
  }

  /// From the signature to the public values.
  template <class Step> void walk_to_ends(const Step& step) const {
    for (unsigned position = 0; position + 1 < reached_.size(); ++position) {
      step(nodes(), numbers(), position, reached_[position]);
    }
  }

private:
  Batch nodes_;
  Numbers chain_of_item_;
  std::vector<std::size_t> item_of_chain_;
  /// For each position, how many digits are at most that.
  std::vector<std::size_t> reached_;
};

} // namespace spxsign
