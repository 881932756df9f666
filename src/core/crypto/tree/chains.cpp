#include "core/crypto/tree/chains.hpp"

#include "core/crypto/scheme/cursor.hpp"

#include <numeric>

namespace spxsign {

Chains::Chains(const Digits& digits, unsigned positions, std::size_t node_words)
    : nodes_(node_words, digits.size()), chain_of_item_(digits.size()), item_of_chain_(digits.size()),
      reached_(positions) {
  // A counting sort by digit. Each entry of reached_ starts as the place of the first chain with that digit,
  // and ends as the place after the last.
  for (const std::uint8_t digit : digits) {
    ++reached_[digit];
  }
  std::exclusive_scan(reached_.begin(), reached_.end(), reached_.begin(), std::size_t{0});
  for (std::uint32_t chain = 0; chain < digits.size(); ++chain) {
    const std::size_t item = reached_[digits[chain]]++;
    item_of_chain_[chain] = item;
    chain_of_item_[item] = chain;
  }
}

void Chains::put(const simd::Moves& moves, ByteView nodes) const {
  const std::size_t count = item_of_chain_.size();
  const std::size_t node_size = nodes.size() / count;
  moves.interleave(nodes_.rows(), nodes.data(), node_size, numbers(), node_size / 4, count);
}

void Chains::get(MutableBytes nodes) const {
  const std::size_t node_size = nodes.size() / item_of_chain_.size();
  for (const std::size_t item : item_of_chain_) {
    get_item(nodes_.rows(), item, take(nodes, node_size));
  }
}

} // namespace spxsign
