// The three functions of Gravity-SPHINCS: F, H and the generator G.
#pragma once

#include "core/base/secret.hpp"
#include "core/crypto/gravity/parameters.hpp"
#include "core/crypto/sphincs256/hashes.hpp"

namespace spxsign::gravity {

using Node = std::array<std::uint8_t, node_size>;

/// F and H are Haraka with six rounds. Nothing masks or tweaks them, so one H serves every tree.
class Hashes final : public TreeHash {
public:
  explicit Hashes(const simd::Backend& kernels)
      : TreeHash(kernels, gravity::node_size), unmasked(kernels, kernels.aes.gravity_haraka, {}) {}

  void parents(Rows nodes, Rows pairs, unsigned /*height*/, PerItem /*number*/,
               std::size_t count) const override {
    unmasked.parents(nodes, pairs, 0, count);
  }

  /// H of each 64 bytes of `pairs`. `nodes` may start where they do.
  void join(ByteView pairs, MutableBytes nodes) const;
  [[nodiscard]] Node h(ByteView left, ByteView right) const;

  /// F and H for the code that is shared with SPHINCS-256.
  const sphincs256::Hashes unmasked;
};

/// G: the key stream of AES-256 in counter mode, cut into nodes.
class Generator {
public:
  Generator(const simd::Backend& backend, ByteView key);

  /// Gives each item the value with its `number`, of key pair `first_key` + `key` in that layer.
  /// The sum must not carry out of the low 32 bits.
  void values(Rows nodes, std::uint32_t layer, std::uint64_t first_key, PerItem key, PerItem number,
              std::size_t count) const;

private:
  const simd::AesKernels& aes_;
  Secret<simd::AesRoundKeys> round_keys_;
};

} // namespace spxsign::gravity
