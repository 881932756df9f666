// Signing with HORST (section 2 of the paper).
#pragma once

#include "core/crypto/sphincs256/horst.hpp"
#include "core/crypto/tree/hypertree.hpp"

namespace spxsign::sphincs256 {

/// Writes a signature of a digest as its tree is built. The 2 MiB of secret values never exist at once.
///
/// One block of the key stream holds two neighbouring secret values, so it is simplest to make their parent
/// at once. The leaves of this forest are therefore the HORST nodes of height 1. Its roots are the nodes of
/// height `horst_cut`, all of which the signature holds.
class HorstKey : public FewTimeKey {
public:
  /// The hash must come from `upper_hash`, and outlive the key.
  HorstKey(const MaskedTree& hash, ByteView seed, ByteView digest, MutableBytes signature);

  static MaskedTree upper_hash(const Hashes& hashes) { return {hashes, 1}; }

  [[nodiscard]] Buffer public_key() const override;

private:
  void leaves(Rows nodes, std::uint32_t first, std::size_t count) const override;

  const Hashes& hashes_;
  Batch seeds_;
  MutableBytes cut_nodes_;
};

} // namespace spxsign::sphincs256
