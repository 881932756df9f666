// Signing with FORS (FIPS 205, section 8).
#pragma once

#include "core/crypto/slhdsa/fors.hpp"
#include "core/crypto/tree/hypertree.hpp"

namespace spxsign::slhdsa {

/// Algorithm 16: writes the signature as its trees are built.
class ForsKey : private AddressedTree, public FewTimeKey {
public:
  /// The hashes must outlive the key.
  ForsKey(const Hashes& hashes, ByteView sk_seed, const Selection& selection, MutableBytes signature);

  [[nodiscard]] Buffer public_key() const override;

private:
  void leaves(Rows nodes, std::uint32_t first, std::size_t count) const override;

  const Hashes& hashes_;
  Batch seeds_;
  TreeAddress address_;
  std::uint32_t key_pair_;
};

} // namespace spxsign::slhdsa
