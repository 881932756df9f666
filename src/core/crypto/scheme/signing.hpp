// The half of a scheme that works on secrets. A program that only verifies links none of it.
#pragma once

#include "core/crypto/scheme/kept_trees.hpp"
#include "core/crypto/scheme/scheme.hpp"

#include <memory>

namespace spxsign {

struct KeyPair {
  SecretBuffer secret_key;
  Buffer public_key;
  /// Public nodes of the top tree, which every signature would otherwise build again.
  Buffer top_tree;
  /// If this is set, signing takes trees from it and adds to it.
  std::unique_ptr<KeptTrees> kept_trees;
};

/// Around each scheme's own computation, this checks the sizes of all arguments and throws for a wrong one,
/// wipes the stack after work on secrets, and declassifies the signature.
class SigningScheme {
public:
  explicit SigningScheme(const Scheme& scheme) : scheme_(scheme) {}
  SigningScheme(const SigningScheme&) = delete;
  SigningScheme& operator=(const SigningScheme&) = delete;
  virtual ~SigningScheme() = default;

  [[nodiscard]] KeyPair generate(ByteView random, const Engine& engine) const;

  /// The secret key that `generate` gives, without building a tree.
  [[nodiscard]] SecretBuffer secret_key_of(ByteView random, ByteView public_key) const;

  /// Computes the signature once, with no check against faults. An empty randomizer means the deterministic
  /// variant.
  [[nodiscard]] Buffer sign(const KeyPair& key, const Message& message, ByteView context, ByteView randomizer,
                            const Engine& engine) const;

  [[nodiscard]] virtual std::size_t top_tree_size() const = 0;

protected:
  /// Throws unless the part that a secret key shares with its public key is the same in both.
  static void require_same_key(ByteView in_secret_key, ByteView in_public_key);

private:
  /// Sets the public key and the top tree.
  virtual void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const = 0;
  virtual void make_signature(MutableBytes signature, const KeyPair& key, const Message& message,
                              ByteView context, ByteView randomizer, const Engine& engine) const = 0;

  void require_size(std::string_view what, std::size_t size, std::size_t wanted) const;

  const Scheme& scheme_;
};

} // namespace spxsign
