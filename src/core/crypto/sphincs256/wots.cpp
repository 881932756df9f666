#include "core/crypto/sphincs256/wots.hpp"

#include "core/crypto/sphincs256/ltrees.hpp"

namespace spxsign::sphincs256 {

Digits wots_digits(ByteView message) {
  Digits digits(chain_count);
  unsigned checksum = 0;
  for (auto digit = digits.begin(); const unsigned byte : message.first(node_size)) {
    *digit++ = byte % winternitz;
    *digit++ = static_cast<std::uint8_t>(byte / winternitz);
    checksum += 2 * (winternitz - 1) - byte % winternitz - byte / winternitz;
  }
  for (std::size_t i = 2 * node_size; i < chain_count; ++i, checksum /= winternitz) {
    digits[i] = checksum % winternitz;
  }
  return digits;
}

void wots_leaves_from_signatures(const Hashes& hashes, const Digits& digits, ByteView signatures,
                                 Rows leaves) {
  const std::size_t keys = digits.size() / chain_count;
  const Chains chains(digits, winternitz, node_words);
  chains.put(hashes.backend.moves, signatures);
  chains.walk_to_ends(one_step(hashes));

  // With enough keys, each gets a lane, and none is idle. Otherwise the nodes of one L-tree share the lanes.
  if (keys > simd::max_lanes / 2) {
    LTrees ltrees(hashes, keys);
    for (std::size_t chain = 0; chain < chain_count; ++chain) {
      for (std::size_t key = 0; key < keys; ++key) {
        copy_item(from_item(ltrees.next(), key), chains.node(key * chain_count + chain), node_words);
      }
      ltrees.push();
    }
    copy_items(leaves, ltrees.roots(), node_words, keys);
    return;
  }
  const Batch ends(2 * node_words, chain_count);
  for (std::size_t key = 0; key < keys; ++key) {
    for (std::size_t chain = 0; chain < chain_count; ++chain) {
      copy_item(ends.rows(0, chain), chains.node(key * chain_count + chain), node_words);
    }
    MaskedTree(hashes, 0).reduce(ends.rows(), chain_count);
    copy_item(from_item(leaves, key), ends.rows(), node_words);
  }
}

void wots_leaf_from_signature(const Hashes& hashes, const Digits& digits, ByteView signature,
                              MutableBytes leaf) {
  std::array<std::uint32_t, node_words> words{};
  wots_leaves_from_signatures(hashes, digits, signature, {words.data(), 1});
  get_item({words.data(), 1}, 0, leaf);
}

} // namespace spxsign::sphincs256
