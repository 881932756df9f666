#include "core/crypto/slhdsa/fors.hpp"

#include "core/crypto/scheme/cursor.hpp"

namespace spxsign::slhdsa {

Buffer compress_roots(const Hashes& hashes, TreeAddress address, std::uint32_t key_pair, ByteView roots) {
  const Batch input(roots.size() / 4, 1);
  put_item(input.rows(), 0, roots);
  hashes.compress(address.with(AddressType::fors_roots, same(key_pair)), input.rows(), input.rows(),
                  hashes.parameters.k, 1);
  Buffer public_key(hashes.parameters.n);
  get_item(input.rows(), 0, public_key);
  return public_key;
}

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
