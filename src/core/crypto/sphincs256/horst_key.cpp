#include "core/crypto/sphincs256/horst_key.hpp"

#include "core/crypto/scheme/cursor.hpp"

#include <algorithm>

namespace spxsign::sphincs256 {

HorstKey::HorstKey(const MaskedTree& hash, ByteView seed, ByteView digest, MutableBytes signature)
    : FewTimeKey(hash, {.height = horst_cut - 1, .trees = horst_cut_nodes, .leaf_cost = 7}),
      hashes_(hash.hashes), seeds_(node_words, batch_size),
      cut_nodes_(take(signature, horst_cut_nodes * node_size)) {
  fill_items(seeds_.rows(), seed, batch_size);

  // Each opening starts with its secret value and that value's neighbouring leaf, which lie below the forest.
  const Numbers opened = opened_leaves(digest);
  Numbers blocks(horst_openings);
  for (std::size_t i = 0; i < horst_openings; ++i) {
    blocks[i] = opened[i] / 2;
  }
  const Batch secrets(2 * node_words, horst_openings);
  const Batch siblings(node_words, horst_openings);
  hashes_.backend.keystream(secrets.rows(), seeds_.rows(), blocks.from(0), horst_openings);
  for (std::size_t i = 0; i < horst_openings; ++i) {
    copy_item(siblings.rows(0, i), secrets.rows((1 - opened[i] % 2) * node_words, i), node_words);
  }
  hashes_.plain_f(siblings.rows(), horst_openings);
  for (std::size_t i = 0; i < horst_openings; ++i) {
    MutableBytes opening = take(signature, opening_size);
    get_item(secrets.rows(opened[i] % 2 * node_words), i, take(opening, node_size));
    get_item(siblings.rows(), i, take(opening, node_size));
    open(blocks[i], opening);
  }
}

void HorstKey::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  // These secrets need no wiping here: they are on the stack, which is wiped after each piece.
  alignas(64) std::array<std::uint32_t, 2 * node_words * batch_size + simd::max_lanes> memory;
  const Rows pairs = {memory.data(), batch_size};
  hashes_.backend.keystream(pairs, seeds_.rows(), counting(first), count);
  hashes_.plain_f(pairs, count);
  hashes_.plain_f(from_word(pairs, node_words), count);
  hashes_.parents(nodes, pairs, 0, count);
}

Buffer HorstKey::public_key() const {
  const Buffer cut_nodes = roots();
  std::ranges::copy(cut_nodes, cut_nodes_.begin());
  Buffer root(node_size);
  root_from_cut(hashes_, cut_nodes, root);
  return root;
}

} // namespace spxsign::sphincs256
