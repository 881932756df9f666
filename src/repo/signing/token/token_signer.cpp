#include "repo/signing/token/token_signer.hpp"

#include "core/format/statement/key_signer.hpp"

#include <utility>

namespace spxsign::token {

TokenSigner::TokenSigner(std::unique_ptr<Token> token, SecretBuffer pin, PublicKey key, bool deterministic)
    : uri_(token->uri()), key_(std::move(key)), deterministic_(deterministic), token_(std::move(token)),
      pin_(std::move(pin)) {
  token_->select_private_key();
}

Block TokenSigner::sign(const Statement& statement, const Engine& /*engine*/) const {
  Block block = unsigned_block(statement, key_);
  block.proof = ask_token(block.text);
  if (!holds(block, key_)) {
    throw Error(Reason::fault, "the token's signature does not hold, and was not used",
                "check that its two key objects belong together, and that it signs with a context string")
        .about(uri_);
  }
  return block;
}

Buffer TokenSigner::ask_token(std::string_view text) const {
  const std::scoped_lock lock(mutex_);
  Buffer signature;
  const auto sign_once = [&] {
    signature = token_->sign(text, statement_context(key_.scheme()), deterministic_);
  };
  if (!token_ || attempt(sign_once)) {
    token_.reset();
    token_ = connect_again();
    sign_once();
  }
  return signature;
}

std::unique_ptr<Token> TokenSigner::connect_again() const {
  const auto no_login = [&](const std::string& why) {
    return Error(Reason::passphrase, "the PIN is not tried again, since " + why,
                 "start spxsign again with the right PIN")
        .about(uri_);
  };
  if (!pin_) {
    throw no_login("a login with it has failed");
  }
  auto token = std::make_unique<Token>(uri_);
  // Another token under the same name must not get the PIN.
  if (const std::optional<PublicKey> found = token->public_key();
      found && found->fingerprint() != key_.fingerprint()) {
    throw Error(Reason::changed, "names another key by now", "put the first token back").about(uri_);
  }
  if (token->needs_login()) {
    if (token->is_on_last_try()) {
      throw no_login("one more wrong PIN would lock the token");
    }
    std::optional<SecretBuffer> pin = std::exchange(pin_, std::nullopt);
    token->log_in(pin->view());
    pin_ = std::move(pin);
  }
  token->select_private_key();
  return token;
}

} // namespace spxsign::token
