// The order of work in key generation and signing, which is the same for every SPHINCS.
#pragma once

#include "core/crypto/scheme/signing.hpp"
#include "core/crypto/tree/chains.hpp"
#include "core/crypto/tree/forest.hpp"

namespace spxsign {

/// The HORST or FORS key that signs the digest of the message.
class FewTimeKey : public Forest {
public:
  using Forest::Forest;

  /// Call this only after every piece has been built.
  [[nodiscard]] virtual Buffer public_key() const = 0;
};

/// A tree whose leaves are Winternitz one-time keys.
class OneTimeTree : public Forest {
public:
  using Forest::Forest;

  /// Chooses the leaf that signs, and where its signature and authentication path go.
  void select(std::uint32_t leaf, MutableBytes signature, MutableBytes path);

  [[nodiscard]] std::uint32_t leaf() const { return leaf_; }

  /// Signs by walking the chains of the chosen leaf.
  void sign(ByteView message) const { walk_and_sign(leaf_, digits_of(message), signature_); }

  /// Building the tree walks those same chains. Call this before that, and the signature is collected on the
  /// way.
  void sign_while_building(ByteView message) { digits_ = digits_of(message); }

  /// Completes the authentication path once every piece is built. Returns the root, for the layer above to
  /// sign.
  const Buffer& finish() { return root_ = roots(); }
  [[nodiscard]] const Buffer& signed_root() const { return root_; }

protected:
  [[nodiscard]] virtual Digits digits_of(ByteView message) const = 0;
  virtual void walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const = 0;

  /// Takes one chain of `count` leaves from its secret values to its ends, with `advance(position, steps)`.
  template <class Advance>
  void walk_chain(Rows nodes, std::size_t chain, unsigned steps, std::uint32_t first_leaf, std::size_t count,
                  const Advance& advance) const {
    unsigned pause = 0;
    if (!digits_.empty() && leaf_ - first_leaf < count) {
      const std::size_t node_size = signature_.size() / digits_.size();
      pause = digits_[chain];
      advance(0, pause);
      get_item(nodes, leaf_ - first_leaf, signature_.subspan(chain * node_size, node_size));
    }
    advance(pause, steps - pause);
  }

private:
  std::uint32_t leaf_ = 0;
  MutableBytes signature_;
  Digits digits_;
  Buffer root_;
};

/// Builds every piece, on all threads.
void build_forest(Forest& forest, const Engine& engine);

/// Builds the whole tree, sets `key.top_tree`, and appends the root to `key.public_key`.
void build_top_tree(OneTimeTree& tree, KeyPair& key, const Engine& engine);

/// Builds the few-time key and the tree of each layer, bottom first, and has each tree sign the root below
/// it. Returns the last root.
Buffer sign_upwards(FewTimeKey& few_time, std::span<const std::unique_ptr<OneTimeTree>> layers,
                    const Engine& engine);

/// Throws unless `root` is the one that ends the public key.
void require_public_root(ByteView root, const KeyPair& key);

/// Both of these, for a key whose last layer is its top tree. Uses and adds to the key's kept trees.
void sign_with_hypertree(FewTimeKey& few_time, std::span<const std::unique_ptr<OneTimeTree>> layers,
                         const KeyPair& key, const Engine& engine);

} // namespace spxsign
