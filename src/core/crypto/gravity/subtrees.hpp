// The trees of Gravity-SPHINCS whose leaves are Winternitz keys, and signing with those keys.
#pragma once

#include "core/crypto/gravity/gravity.hpp"
#include "core/crypto/tree/hypertree.hpp"

namespace spxsign::gravity {

/// Neighbouring subtrees of one layer. Layer 0 is the top one.
class Subtrees final : public OneTimeTree {
public:
  /// The hashes and the generator must outlive the trees.
  Subtrees(const Hashes& hashes, const Generator& generator, std::uint32_t layer, std::uint64_t first,
           std::size_t count = 1);

private:
  void leaves(Rows nodes, std::uint32_t first, std::size_t count) const override;
  [[nodiscard]] Digits digits_of(ByteView message) const override { return wots_digits(message); }
  void walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const override;

  const sphincs256::Hashes& hashes_;
  const Generator& generator_;
  std::uint32_t layer_;
  std::uint64_t first_key_;
};

} // namespace spxsign::gravity
