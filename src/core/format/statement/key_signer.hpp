// The signer whose secret key is in this process's memory.
#pragma once

#include "core/format/key/secret_key.hpp"
#include "core/format/statement/signer.hpp"

namespace spxsign {

struct SigningPolicy {
  Redundancy redundancy = Redundancy::repeat;
  /// Otherwise the schemes that can are hedged with fresh randomness.
  bool deterministic = false;
  /// Called before each signature, and throws if there may be no more. A limited key must have one.
  std::function<void()> count_use;
};

/// The statement with its text, ready for its proof. Throws for one that `key` must not sign as it stands.
Block unsigned_block(const Statement& statement, const PublicKey& key);

class KeySigner final : public Signer {
public:
  /// Builds the top tree, twice, unless the key has it already.
  KeySigner(SecretKey key, SigningPolicy policy, const Engine& engine);

  [[nodiscard]] const PublicKey& public_key() const override { return public_key_; }
  [[nodiscard]] const KeyPair& key_pair() const { return pair_; }

  /// Signs the statement exactly as it is given.
  [[nodiscard]] Block sign(const Statement& statement, const Engine& engine) const override;

private:
  PublicKey public_key_;
  SigningPolicy policy_;
  KeyPair pair_;
};

} // namespace spxsign
