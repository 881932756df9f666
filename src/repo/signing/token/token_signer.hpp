// The signer whose secret key is in a token.
#pragma once

#include "core/format/statement/signer.hpp"
#include "repo/signing/token/token.hpp"

#include <mutex>

namespace spxsign::token {

/// The token makes one signature at a time. If it fails or its program ends, the signer connects and logs in
/// again, so that `serve` outlives a token that was unplugged for a while. After one failed login it stops
/// doing so, because more tries could lock the token.
class TokenSigner final : public Signer {
public:
  /// `token` is logged in already, with `pin`.
  TokenSigner(std::unique_ptr<Token> token, SecretBuffer pin, PublicKey key, bool deterministic);

  [[nodiscard]] const PublicKey& public_key() const override { return key_; }
  /// Verifies what the token returns.
  [[nodiscard]] Block sign(const Statement& statement, const Engine& engine) const override;

private:
  [[nodiscard]] Buffer ask_token(std::string_view text) const;
  [[nodiscard]] std::unique_ptr<Token> connect_again() const;

  std::string uri_;
  PublicKey key_;
  bool deterministic_;

  mutable std::mutex mutex_;
  /// Null after a failure.
  mutable std::unique_ptr<Token> token_;
  /// Nothing once a login has failed.
  mutable std::optional<SecretBuffer> pin_;
};

} // namespace spxsign::token
