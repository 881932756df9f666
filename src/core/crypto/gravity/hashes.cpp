#include "core/crypto/gravity/hashes.hpp"

#include "core/crypto/scheme/cursor.hpp"

#include <algorithm>

namespace spxsign::gravity {

void Hashes::join(ByteView pairs, MutableBytes nodes) const {
  const Batch batch(2 * gravity::node_words, batch_size);
  while (!pairs.empty()) {
    const std::size_t count = std::min(batch_size, pairs.size() / (2 * node_size));
    backend.moves.interleave(batch.rows(), take(pairs, count * 2 * node_size).data(), 2 * node_size,
                             counting(0), 2 * gravity::node_words, count);
    unmasked.parents(batch.rows(), batch.rows(), 0, count);
    for (std::size_t i = 0; i < count; ++i) {
      get_item(batch.rows(), i, take(nodes, node_size));
    }
  }
}

Node Hashes::h(ByteView left, ByteView right) const {
  Node node{};
  std::ranges::copy(left, node.begin());
  climb(*this, node, 0, right);
  return node;
}

Generator::Generator(const simd::Backend& backend, ByteView key) : aes_(backend.aes) {
  load_words<std::endian::little, std::uint32_t>(key, round_keys_->words);
  aes_.expand_key(*round_keys_);
}

void Generator::values(Rows nodes, std::uint32_t layer, std::uint64_t first_key, PerItem key, PerItem number,
                       std::size_t count) const {
  key.base += static_cast<std::uint32_t>(first_key);
  aes_.counter_mode(nodes, *round_keys_, {static_cast<std::uint32_t>(first_key >> 32), key, layer, number},
                    count);
}

} // namespace spxsign::gravity
