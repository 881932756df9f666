// SPHINCS-256, byte for byte as its authors' code in SUPERCOP computes it.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "core/crypto/sphincs256/hashes.hpp"

#include <memory>

namespace spxsign::sphincs256 {

/// What F and H are built on.
enum class Variant { chacha, simpira, haraka };

const simd::MaskedHash& functions_of(Variant variant, const simd::Backend& backend);

using Digest = std::array<std::uint8_t, digest_size>;

/// The trees of the hypertree use the masks after those of the L-trees.
inline constexpr unsigned first_tree_mask_pair = ltree_height;

/// The key of this layer that a signature with this index uses.
KeyAddress address_on(unsigned layer, std::uint64_t index);

/// What HORST signs.
Digest digest_of(const simd::Backend& backend, ByteView r, ByteView public_key, const Message& message);

class Sphincs256 final : public Scheme {
public:
  explicit Sphincs256(Variant variant);

  [[nodiscard]] Hashes hashes_on(const Engine& engine, ByteView masks) const;

  /// One signature has too few chains, and too few nodes near the top of each tree, to fill the lanes.
  [[nodiscard]] std::vector<bool> verify_each(ByteView public_key, std::span<const Claim> claims,
                                              ByteView context, const Engine& engine) const override;

private:
  [[nodiscard]] bool holds(ByteView signature, ByteView public_key, const Message& message, ByteView context,
                           const Engine& engine) const override;

  Variant variant_;
};

std::unique_ptr<Scheme> make_scheme(Variant variant);

} // namespace spxsign::sphincs256
