// Building an XMSS tree, and signing with one of its WOTS+ keys (FIPS 205, sections 5 and 6).
#pragma once

#include "core/crypto/slhdsa/wots.hpp"
#include "core/crypto/tree/hypertree.hpp"

namespace spxsign::slhdsa {

class XmssTree : private AddressedTree, public OneTimeTree {
public:
  /// The hashes and the secret must outlive the tree.
  XmssTree(const Hashes& hashes, ByteView sk_seed, TreeAddress address);

  static ForestShape shape(const Parameters& p) {
    return {.height = p.tree_height(), .leaf_cost = std::size_t{p.len()} * p.w};
  }

private:
  void leaves(Rows nodes, std::uint32_t first, std::size_t count) const override;
  [[nodiscard]] Digits digits_of(ByteView message) const override;
  void walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const override;

  const Hashes& hashes_;
  ByteView sk_seed_;
  TreeAddress address_;
};

} // namespace spxsign::slhdsa
