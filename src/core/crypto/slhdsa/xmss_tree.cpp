#include "core/crypto/slhdsa/xmss_tree.hpp"

#include "core/crypto/slhdsa/prf.hpp"

namespace spxsign::slhdsa {

XmssTree::XmssTree(const Hashes& hashes, ByteView sk_seed, TreeAddress address)
    : AddressedTree(hashes, address, AddressType::tree, 0), OneTimeTree(*this, shape(hashes.parameters)),
      hashes_(hashes), sk_seed_(sk_seed), address_(address) {}

Digits XmssTree::digits_of(ByteView message) const { return wots_digits(hashes_.parameters, message); }

/// Algorithm 6, with a lane for each leaf.
void XmssTree::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  const Parameters& p = hashes_.parameters;
  const std::size_t chains = p.len();
  const Batch ends(chains * node_words(), count);
  for (std::size_t chain = 0; chain < chains; ++chain) {
    const Rows values = ends.rows(chain * node_words());
    fill_items(values, sk_seed_, count);
    prf(hashes_, address_.with(AddressType::wots_prf, counting(first), same(chain)), values, count);
    walk_chain(values, chain, p.w - 1, first, count, [&](unsigned position, unsigned steps) {
      hashes_.chain(address_.with(AddressType::wots_hash, counting(first), same(chain), same(position)),
                    values, steps, count);
    });
  }
  hashes_.compress(address_.with(AddressType::wots_pk, counting(first)), nodes, ends.rows(), chains, count);
}

/// Algorithm 7, with a lane for each chain.
void XmssTree::walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const {
  const Chains chains(digits, hashes_.parameters.w, node_words());
  fill_items(chains.nodes(), sk_seed_, digits.size());
  prf(hashes_, address_.with(AddressType::wots_prf, same(leaf), chains.numbers()), chains.nodes(),
      digits.size());
  chains.walk_to_digits(one_step(hashes_, address_, leaf));
  chains.get(signature);
}

} // namespace spxsign::slhdsa
