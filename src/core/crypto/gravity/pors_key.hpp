// Signing with PORS.
#pragma once

#include "core/crypto/gravity/pors.hpp"
#include "core/crypto/tree/hypertree.hpp"

namespace spxsign::gravity {

/// Writes the opened secrets and the octopus as its tree is built. All arguments must outlive it.
class PorsKey final : public FewTimeKey {
public:
  /// PORS keys count as one more layer, below the others.
  PorsKey(const Hashes& hashes, const Generator& generator, std::uint32_t layer, const Selection& selection,
          MutableBytes signature);

  [[nodiscard]] Buffer public_key() const override;

private:
  void leaves(Rows nodes, std::uint32_t first, std::size_t count) const override;

  const Hashes& hashes_;
  const Generator& generator_;
  std::uint32_t layer_;
  const Selection& selection_;
  MutableBytes octopus_;
  /// The whole authentication path of each opened leaf.
  Buffer paths_;
};

} // namespace spxsign::gravity
