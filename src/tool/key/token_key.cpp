#include "tool/key/token_key.hpp"

#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "repo/signing/token/token_signer.hpp"
#include "tool/cli/terminal.hpp"
#include "tool/key/passphrase.hpp"

namespace spxsign {
namespace {

/// Empty if it is to be typed on the token's keypad.
SecretBuffer get_pin(const Invocation& invocation, const token::Token& token) {
  std::optional<SecretBuffer> pin = given_passphrase(invocation, usual_passphrase);
  if (token.has_keypad() && (!pin || pin->empty())) {
    invocation.console().show("Enter the PIN on the token's own keypad.");
    return {};
  }
  if (!pin) {
    const std::string whose = "the token " + in_quotes(token.label());
    pin = Terminal::open("ask for the PIN of " + whose, passphrase_choices(usual_passphrase))
              .ask(concat("PIN for ", whose, ": "), Terminal::Echo::off);
  }
  if (pin->empty()) {
    throw Error(Reason::passphrase, "needs a PIN", passphrase_choices(usual_passphrase)).about(token.uri());
  }
  return std::move(*pin);
}

/// Makes one try, and returns the PIN. A job that is restarted with a wrong one stops short of the last try.
SecretBuffer log_in(const Invocation& invocation, token::Token& token) {
  forbid_tracing();
  if (token.is_on_last_try()) {
    invocation.confirm(concat("One more wrong PIN locks the token ", in_quotes(token.label()), ". Go on?"));
  }
  SecretBuffer pin = get_pin(invocation, token);
  token.log_in(pin.view());
  return pin;
}

Error no_key_in(const token::Token& token) {
  return Error(Reason::unreadable, concat("matches no public key in the token ", in_quotes(token.label())),
               token.needs_login()
                   ? "check object= and id=, or give the PIN, without which a token may hide it"
                   : "check object= and id=, or make the key with 'spxsign keygen --token'")
      .about(token.uri());
}

class TokenKey final : public KeyHolder {
public:
  TokenKey(const Invocation& invocation, const std::string& uri)
      : invocation_(invocation), uri_(uri), token_(std::make_unique<token::Token>(uri)),
        key_(find_public_key()) {}

  [[nodiscard]] const PublicKey& public_key() const override { return key_; }

  [[nodiscard]] std::unique_ptr<Signer> signer(const SigningPolicy& policy) const override {
    if (!token_) { // An earlier signer has taken it.
      token_ = std::make_unique<token::Token>(uri_);
    }
    if (token_->needs_login()) {
      pin_ = log_in(invocation_, *token_);
    }
    return std::make_unique<token::TokenSigner>(std::move(token_), std::move(pin_), key_,
                                                policy.deterministic);
  }

private:
  PublicKey find_public_key() {
    std::optional<PublicKey> key = token_->public_key();
    const bool can_get_pin = has_passphrase_option(invocation_) ? !invocation_.has(global::no_passphrase)
                                                                : token_->has_keypad() || Terminal::find();
    if (!key && token_->needs_login() && can_get_pin) {
      pin_ = log_in(invocation_, *token_);
      key = token_->public_key();
    }
    return key ? std::move(*key) : throw no_key_in(*token_);
  }

  const Invocation& invocation_;
  std::string uri_;
  /// These two pass to the signer.
  mutable std::unique_ptr<token::Token> token_;
  mutable SecretBuffer pin_;
  PublicKey key_;
};

} // namespace

std::unique_ptr<KeyHolder> open_token_key(Invocation& invocation, const std::string& uri) {
  return std::make_unique<TokenKey>(invocation, uri);
}

PublicKey make_token_key(const Invocation& invocation, const std::string& uri, const Scheme& scheme) {
  if (!uri.starts_with(token::uri_prefix)) {
    token::require_no_pin_in(uri);
    throw usage_error("--token takes a URI that starts with pkcs11:");
  }
  const unsigned parameter_set = token::parameter_set_of(scheme);
  token::Token token(uri);
  if (token.needs_login()) {
    log_in(invocation, token);
  }
  token.generate(parameter_set);
  std::optional<PublicKey> key = token.public_key();
  if (!key || &key->scheme() != &scheme) {
    throw Error(Reason::fault, "the token does not show the key that it was asked to make",
                "look at it with the token's own tools")
        .about(uri);
  }
  return std::move(*key);
}

} // namespace spxsign
