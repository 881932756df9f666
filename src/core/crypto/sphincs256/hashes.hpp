// F and H, bound to one key.
#pragma once

#include "core/crypto/sphincs256/parameters.hpp"
#include "core/crypto/tree/merkle.hpp"

namespace spxsign::sphincs256 {

/// F and H with the masks of a key. The variants of SPHINCS-256 differ only in which functions these two are.
class Hashes {
public:
  Hashes(const simd::Backend& kernels, const simd::MaskedHash& functions, ByteView masks);

  /// Moves chains that stand at `position` on by `steps`.
  void advance(Rows nodes, unsigned position, unsigned steps, std::size_t count) const;
  /// F with no mask.
  void plain_f(Rows nodes, std::size_t count) const;
  /// H with masks 2 * `mask_pair` and the next.
  void parents(Rows nodes, Rows pairs, unsigned mask_pair, std::size_t count) const;

  const simd::Backend& backend;

private:
  const simd::MaskedHash& functions_;
  std::array<std::uint32_t, masks_size / 4> masks_{};
};

/// A tree that joins its leaves with this pair of masks, and takes the next pair at each height.
class MaskedTree : public TreeHash {
public:
  MaskedTree(const Hashes& keyed, unsigned first_mask_pair)
      : TreeHash(keyed.backend, sphincs256::node_size), hashes(keyed), first_mask_pair_(first_mask_pair) {}

  void parents(Rows nodes, Rows pairs, unsigned height, PerItem /*number*/,
               std::size_t count) const override {
    hashes.parents(nodes, pairs, first_mask_pair_ + height - 1, count);
  }

  /// Reduces the first `count` items, which are leaves, to their root in the first item. An odd node at the
  /// end of a height moves up as it is, which makes this an L-tree unless `count` is a power of two. Each
  /// item has room for a pair.
  void reduce(Rows nodes, std::size_t count) const;

  const Hashes& hashes;

private:
  unsigned first_mask_pair_;
};

/// Where a WOTS or HORST key sits. HORST keys are on the layer above the top one.
struct KeyAddress {
  unsigned layer = 0;
  std::uint64_t tree = 0;
  std::uint32_t leaf = 0;
};

} // namespace spxsign::sphincs256
