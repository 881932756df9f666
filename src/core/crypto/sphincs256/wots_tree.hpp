// Signing with WOTS+, and the trees whose leaves are its keys (sections 2 and 2.1 of the paper).
#pragma once

#include "core/crypto/sphincs256/seeds.hpp"
#include "core/crypto/sphincs256/wots.hpp"
#include "core/crypto/tree/hypertree.hpp"

namespace spxsign::sphincs256 {

void wots_sign(const Hashes& hashes, ByteView seed, const Digits& digits, MutableBytes signature);

class WotsTree : public OneTimeTree {
public:
  /// The hash and the secret must outlive the tree.
  WotsTree(const MaskedTree& hash, ByteView sk1, unsigned layer, std::uint64_t tree);

  static constexpr ForestShape shape = {.height = tree_height, .leaf_cost = chain_count * (winternitz + 2)};

private:
  void leaves(Rows nodes, std::uint32_t first, std::size_t count) const override;
  [[nodiscard]] Digits digits_of(ByteView message) const override { return wots_digits(message); }
  void walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const override;
  [[nodiscard]] Seed seed_of(std::uint32_t leaf) const;

  const Hashes& hashes_;
  ByteView sk1_;
  unsigned layer_;
  std::uint64_t tree_;
};

} // namespace spxsign::sphincs256
