#include "core/crypto/sphincs256/wots_tree.hpp"

#include "core/crypto/sphincs256/ltrees.hpp"

namespace spxsign::sphincs256 {

namespace {

/// A block of the key stream holds the secret values of two chains.
constexpr std::size_t stream_blocks = (chain_count + 1) / 2;

} // namespace

void wots_sign(const Hashes& hashes, ByteView seed, const Digits& digits, MutableBytes signature) {
  const Batch stream(2 * node_words, stream_blocks);
  Numbers counters(stream_blocks);
  for (std::uint32_t block = 0; block < stream_blocks; ++block) {
    counters[block] = block;
  }
  fill_items(stream.rows(), seed, stream_blocks);
  hashes.backend.keystream(stream.rows(), stream.rows(), counters.from(0), stream_blocks);

  const Chains chains(digits, winternitz, node_words);
  for (std::size_t chain = 0; chain < chain_count; ++chain) {
    copy_item(chains.node(chain), stream.rows(chain % 2 * node_words, chain / 2), node_words);
  }
  chains.walk_to_digits(one_step(hashes));
  chains.get(signature);
}

WotsTree::WotsTree(const MaskedTree& hash, ByteView sk1, unsigned layer, std::uint64_t tree)
    : OneTimeTree(hash, shape), hashes_(hash.hashes), sk1_(sk1), layer_(layer), tree_(tree) {}

Seed WotsTree::seed_of(std::uint32_t leaf) const {
  return derive_seed(hashes_.backend, sk1_, {layer_, tree_, leaf});
}

void WotsTree::walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const {
  wots_sign(hashes_, *seed_of(leaf), digits, signature);
}

/// Each leaf has a lane of its own from its seed to its L-tree root.
void WotsTree::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  const Batch seeds(node_words, count);
  for (std::uint32_t i = 0; i < count; ++i) {
    put_item(seeds.rows(), i, *seed_of(first + i));
  }
  LTrees ltrees(hashes_, count);
  for (std::size_t chain = 0; chain < chain_count; ++chain) {
    // One block of the key stream gives the secret values of an even chain and of the odd one after it.
    // Pushing the even chain joins no subtrees, so the odd chain's values are already at the next place of
    // the stack.
    const Rows values = ltrees.next();
    if (chain % 2 == 0) {
      hashes_.backend.keystream(values, seeds.rows(), same(chain / 2), count);
    }
    walk_chain(values, chain, winternitz - 1, first, count,
               [&](unsigned position, unsigned steps) { hashes_.advance(values, position, steps, count); });
    ltrees.push();
  }
  copy_items(nodes, ltrees.roots(), node_words, count);
}

} // namespace spxsign::sphincs256
