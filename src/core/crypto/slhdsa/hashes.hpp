// The tweakable hashes F, H and T of one key (FIPS 205, sections 4.1 and 11), on batches.
#pragma once

#include "core/crypto/slhdsa/instances.hpp"
#include "core/crypto/tree/merkle.hpp"

namespace spxsign::slhdsa {

using simd::Address;

/// Section 4.2.
enum class AddressType : std::uint32_t {
  wots_hash,
  wots_pk,
  tree,
  fors_tree,
  fors_roots,
  wots_prf,
  fors_prf
};

/// One tree of the hypertree.
struct TreeAddress {
  std::uint32_t layer = 0;
  std::uint64_t tree = 0;

  [[nodiscard]] Address with(AddressType type, PerItem key_pair, PerItem chain_or_height = {},
                             PerItem step_or_index = {}) const {
    return {layer, tree, static_cast<std::uint32_t>(type), key_pair, chain_or_height, step_or_index};
  }
};

class Hashes {
public:
  /// The instance must outlive this.
  Hashes(const Instance& of, const simd::Backend& kernels, ByteView pk_seed);

  /// F without a mask, as in the simple instances, even if this instance is a robust one.
  void plain_f(const Address& address, Rows nodes, std::size_t count) const;
  /// Applies F `steps` times, and adds one to the last word of the address each time.
  void chain(Address address, Rows nodes, unsigned steps, std::size_t count) const;
  /// H or T. The inputs are overwritten.
  void compress(const Address& address, Rows out, Rows in, std::size_t inputs, std::size_t count) const;

  [[nodiscard]] std::size_t node_words() const { return key_.node_words; }
  [[nodiscard]] const std::uint32_t* haraka_constants() const { return key_.haraka_constants; }

  const Instance& instance;
  const Parameters& parameters;
  const simd::Backend& backend;

private:
  simd::TweakKey key_{};
  /// The kernels for hashing one node and for hashing several. They differ in the SHA2 sets above category 1,
  /// which use SHA-512 for several.
  const simd::TweakedHash* short_ = nullptr;
  const simd::TweakedHash* long_ = nullptr;
};

/// The inner nodes of an XMSS tree, or of the FORS trees of one key pair.
class AddressedTree : public TreeHash {
public:
  AddressedTree(const Hashes& hashes, TreeAddress address, AddressType type, std::uint32_t key_pair)
      : TreeHash(hashes.backend, hashes.parameters.n), hashes_(hashes), address_(address), type_(type),
        key_pair_(key_pair) {}

  void parents(Rows nodes, Rows pairs, unsigned height, PerItem number, std::size_t count) const override {
    hashes_.compress(address_.with(type_, same(key_pair_), same(height), number), nodes, pairs, 2, count);
  }

private:
  const Hashes& hashes_;
  TreeAddress address_;
  AddressType type_;
  std::uint32_t key_pair_;
};

} // namespace spxsign::slhdsa
