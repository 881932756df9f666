// An unlocked key that signs statements.
#pragma once

#include "core/format/key/secret_key.hpp"
#include "core/format/statement/block.hpp"

namespace spxsign {

struct SigningPolicy {
  Redundancy redundancy = Redundancy::repeat;
  /// Otherwise the schemes that can are hedged with fresh randomness.
  bool deterministic = false;
  /// Called before each signature, and throws if there may be no more. A limited key must have one.
  std::function<void()> count_use;
};

class Signer {
public:
  /// Builds the top tree, twice, unless the key has it already.
  Signer(SecretKey key, SigningPolicy policy, const Engine& engine);

  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
  [[nodiscard]] const KeyPair& key_pair() const { return pair_; }

  /// Any number of threads may sign at once.
  [[nodiscard]] Block sign(const Statement& statement, const Engine& engine) const;

  /// Signs the text of a keyring, a revocation or a transcript, under the name of its kind.
  [[nodiscard]] Block sign_document(Kind kind, std::string_view text, Time created,
                                    const Engine& engine) const;

private:
  PublicKey public_key_;
  SigningPolicy policy_;
  KeyPair pair_;
};

} // namespace spxsign
