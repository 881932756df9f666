// A PKCS#11 token, reached through a spxsign-pkcs11 of our own. The token's module never enters this process.
#pragma once

#include "core/format/key/public_key.hpp"
#include "repo/os/process/process.hpp"
#include "repo/signing/token/protocol.hpp"

#include <memory>

namespace spxsign::token {

inline constexpr std::string_view uri_prefix = "pkcs11:";

/// Throws if the text has a PIN in it, as RFC 7512 allows. Call this before any message can repeat the text.
void require_no_pin_in(std::string_view uri);

/// PKCS#11's number for the scheme. Throws a usage error if it has none.
unsigned parameter_set_of(const Scheme& scheme);

/// Every error names the URI. For one thread at a time.
class Token {
public:
  /// Starts the program, which finds the one token that the URI matches.
  explicit Token(std::string uri);
  Token(const Token&) = delete;
  Token& operator=(const Token&) = delete;
  /// Lets the program close its session.
  ~Token();

  [[nodiscard]] const std::string& uri() const { return uri_; }
  [[nodiscard]] const std::string& label() const { return label_; }

  [[nodiscard]] bool needs_login() const { return login_ != word::no_login; }
  [[nodiscard]] bool has_keypad() const { return login_ == word::keypad; }
  /// Whether one more wrong PIN locks the token. Throws if it is locked already.
  [[nodiscard]] bool is_on_last_try() const;
  /// An empty PIN is to be typed on the token's keypad.
  void log_in(ByteView pin);

  /// Nothing if the token shows none that matches, as some do before the login.
  [[nodiscard]] std::optional<PublicKey> public_key();

  // These need the login.
  void generate(unsigned parameter_set);
  void select_private_key();
  /// Unverified.
  [[nodiscard]] Buffer sign(std::string_view text, ByteView context, bool deterministic);

private:
  Parts ask(const std::vector<std::string_view>& request);

  std::string uri_;
  std::unique_ptr<Process> program_;
  std::string label_;
  std::string login_;
  std::string pin_state_;
};

} // namespace spxsign::token
