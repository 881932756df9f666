#include "core/crypto/sphincs256/wots.hpp"

namespace spxsign::sphincs256 {

Digits wots_digits(ByteView message) {
  Digits digits(chain_count);
  unsigned checksum = 0;
  for (std::size_t i = 0; i < 2 * node_size; ++i) {
    digits[i] = (message[i / 2] >> (i % 2 * 4)) % winternitz;
    checksum += winternitz - 1 - digits[i];
  }
  for (std::size_t i = 2 * node_size; i < chain_count; ++i, checksum /= winternitz) {
    digits[i] = checksum % winternitz;
  }
  return digits;
}

void wots_leaf_from_signature(const Hashes& hashes, ByteView signature, MutableBytes message) {
  const Chains chains(wots_digits(message), winternitz, node_words);
  chains.put(hashes.backend.moves, signature);
  chains.walk_to_ends(one_step(hashes));

  const Batch ends(2 * node_words, chain_count);
  for (std::size_t chain = 0; chain < chain_count; ++chain) {
    copy_item(ends.rows(0, chain), chains.node(chain), node_words);
  }
  MaskedTree(hashes, 0).reduce(ends.rows(), chain_count);
  get_item(ends.rows(), 0, message);
}

} // namespace spxsign::sphincs256
