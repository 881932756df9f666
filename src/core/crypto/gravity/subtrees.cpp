#include "core/crypto/gravity/subtrees.hpp"

#include "core/crypto/sphincs256/ltrees.hpp"
#include "core/crypto/sphincs256/wots.hpp"

namespace spxsign::gravity {

using sphincs256::chain_count;
using sphincs256::winternitz;

Subtrees::Subtrees(const Hashes& hashes, const Generator& generator, std::uint32_t layer, std::uint64_t first,
                   std::size_t count)
    : OneTimeTree(hashes,
                  {.height = tree_height, .trees = count, .leaf_cost = chain_count * (winternitz + 2)}),
      hashes_(hashes.unmasked), generator_(generator), layer_(layer), first_key_(first << tree_height) {}

/// Each leaf has a lane of its own from its secret values to its L-tree root.
void Subtrees::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  sphincs256::LTrees ltrees(hashes_, count);
  for (std::size_t chain = 0; chain < chain_count; ++chain) {
    const Rows values = ltrees.next();
    generator_.values(values, layer_, first_key_, counting(first), same(chain), count);
    walk_chain(values, chain, winternitz - 1, first, count,
               [&](unsigned position, unsigned steps) { hashes_.advance(values, position, steps, count); });
    ltrees.push();
  }
  copy_items(nodes, ltrees.roots(), node_words, count);
}

void Subtrees::walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const {
  const Chains chains(digits, winternitz, node_words);
  generator_.values(chains.nodes(), layer_, first_key_, same(leaf), chains.numbers(), chain_count);
  chains.walk_to_digits(sphincs256::one_step(hashes_));
  chains.get(signature);
}

} // namespace spxsign::gravity
