#include "core/crypto/slhdsa/fors_key.hpp"

#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/slhdsa/prf.hpp"

namespace spxsign::slhdsa {

ForsKey::ForsKey(const Hashes& hashes, ByteView sk_seed, const Selection& selection, MutableBytes signature)
    : AddressedTree(hashes, {0, selection.tree}, AddressType::fors_tree, selection.leaf),
      FewTimeKey(*this, {.height = hashes.parameters.a, .trees = hashes.parameters.k, .leaf_cost = 3}),
      hashes_(hashes), seeds_(node_words(), batch_size), address_{0, selection.tree},
      key_pair_(selection.leaf) {
  const Parameters& p = hashes.parameters;
  fill_items(seeds_.rows(), sk_seed, batch_size);

  const Batch secrets(node_words(), p.k);
  fill_items(secrets.rows(), sk_seed, p.k);
  prf(hashes, address_.with(AddressType::fors_prf, same(key_pair_), {}, selection.fors_leaves.from(0)),
      secrets.rows(), p.k);
  for (std::size_t i = 0; i < p.k; ++i) {
    MutableBytes opening = take(signature, opening_size(p));
    get_item(secrets.rows(), i, take(opening, p.n));
    open(selection.fors_leaves[i], opening);
  }
}

/// Algorithm 14, and the first case of Algorithm 15.
void ForsKey::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  copy_items(nodes, seeds_.rows(), node_words(), count);
  prf(hashes_, address_.with(AddressType::fors_prf, same(key_pair_), {}, counting(first)), nodes, count);
  hashes_.chain(address_.with(AddressType::fors_tree, same(key_pair_), {}, counting(first)), nodes, 1, count);
}

Buffer ForsKey::public_key() const { return compress_roots(hashes_, address_, key_pair_, roots()); }

} // namespace spxsign::slhdsa
