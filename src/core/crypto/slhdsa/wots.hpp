// WOTS+ one-time keys and the XMSS trees whose leaves they are (FIPS 205, sections 5 and 6).
#pragma once

#include "core/crypto/slhdsa/hashes.hpp"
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

/// Algorithm 11: replaces `message` by the root that a signature of it leads to.
void xmss_root_from_signature(const Hashes& hashes, TreeAddress address, std::uint32_t leaf,
                              ByteView signature, MutableBytes message);

} // namespace spxsign::slhdsa
