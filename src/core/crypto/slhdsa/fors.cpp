#include "core/crypto/slhdsa/fors.hpp"

#include "core/crypto/scheme/cursor.hpp"

namespace spxsign::slhdsa {

namespace {

std::size_t opening_size(const Parameters& p) { return p.fors_size() / p.k; }

Buffer compress_roots(const Hashes& hashes, TreeAddress address, std::uint32_t key_pair, ByteView roots) {
  const Batch input(roots.size() / 4, 1);
  put_item(input.rows(), 0, roots);
  hashes.compress(address.with(AddressType::fors_roots, same(key_pair)), input.rows(), input.rows(),
                  hashes.parameters.k, 1);
  Buffer public_key(hashes.parameters.n);
  get_item(input.rows(), 0, public_key);
  return public_key;
}

} // namespace

ForsKey::ForsKey(const Hashes& hashes, ByteView sk_seed, const Selection& selection, MutableBytes signature)
    : AddressedTree(hashes, {0, selection.tree}, AddressType::fors_tree, selection.leaf),
      FewTimeKey(*this, {.height = hashes.parameters.a, .trees = hashes.parameters.k, .leaf_cost = 3}),
      hashes_(hashes), seeds_(node_words(), batch_size), address_{0, selection.tree},
      key_pair_(selection.leaf) {
  const Parameters& p = hashes.parameters;
  fill_items(seeds_.rows(), sk_seed, batch_size);

  const Batch secrets(node_words(), p.k);
  fill_items(secrets.rows(), sk_seed, p.k);
  hashes.prf(address_.with(AddressType::fors_prf, same(key_pair_), {}, selection.fors_leaves.from(0)),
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
  hashes_.prf(address_.with(AddressType::fors_prf, same(key_pair_), {}, counting(first)), nodes, count);
  hashes_.chain(address_.with(AddressType::fors_tree, same(key_pair_), {}, counting(first)), nodes, 1, count);
}

Buffer ForsKey::public_key() const { return compress_roots(hashes_, address_, key_pair_, roots()); }

Buffer fors_public_key_from_signature(const Hashes& hashes, const Selection& selection, ByteView signature) {
  const Parameters& p = hashes.parameters;
  const TreeAddress address{0, selection.tree};
  const Batch nodes(2 * hashes.node_words(), p.k);
  hashes.backend.moves.interleave(nodes.rows(), signature.data(), opening_size(p), counting(0),
                                  hashes.node_words(), p.k);
  hashes.chain(address.with(AddressType::fors_tree, same(selection.leaf), {}, selection.fors_leaves.from(0)),
               nodes.rows(), 1, p.k);
  climb(AddressedTree(hashes, address, AddressType::fors_tree, selection.leaf), nodes.rows(),
        selection.fors_leaves, signature, p.a);

  Buffer roots(std::size_t{p.k} * p.n);
  for (std::size_t i = 0; i < p.k; ++i) {
    get_item(nodes.rows(), i, field_at(MutableBytes(roots), i, p.n));
  }
  return compress_roots(hashes, address, selection.leaf, roots);
}

} // namespace spxsign::slhdsa
