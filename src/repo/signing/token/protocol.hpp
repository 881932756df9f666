// What spxsign and spxsign-pkcs11 say to each other, over a pair of pipes.
//
// A message is a count of parts, in one byte, then each part after its length, in four. A request's first
// part is its verb. An answer's first part is "ok" before the results, or a reason word before a cause and a
// hint.
//
//   open URI                   ->  the token's label, its way to log in, the state of its PIN
//   login PIN                  ->  nothing. An empty PIN asks for the token's own keypad
//   public                     ->  the parameter set, the bare key and its label; or nothing, if none is seen
//   select                     ->  nothing. Finds the private key
//   sign HEDGE CONTEXT TEXT    ->  the signature
//   generate PARAMETER_SET     ->  nothing
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign::token {

/// The one argument of spxsign-pkcs11, so that programs of different releases never misread each other.
inline constexpr std::string_view protocol_argument = "--protocol=1";

/// Above the longest statement, and the longest signature of FIPS 205.
inline constexpr std::size_t part_limit = 128 * kib;
inline constexpr std::size_t most_parts = 4;

namespace word {
inline constexpr std::string_view ok = "ok";
// Ways to log in.
inline constexpr std::string_view no_login = "none";
inline constexpr std::string_view keypad = "keypad";
inline constexpr std::string_view pin = "pin";
// States of the PIN, besides `ok`.
inline constexpr std::string_view last_try = "last-try";
inline constexpr std::string_view locked = "locked";
// Ways to sign.
inline constexpr std::string_view hedged = "hedged";
inline constexpr std::string_view deterministic = "deterministic";
} // namespace word

/// A message that has arrived. It is in guarded memory, since a part may be a PIN.
class Parts {
public:
  /// Nothing if the input ends before the message does.
  static std::optional<Parts> read(const Source& source);

  [[nodiscard]] std::size_t size() const { return parts_.size(); }
  /// Throws if there is no such part.
  [[nodiscard]] std::string_view operator[](std::size_t index) const;

private:
  std::vector<SecretBuffer> parts_;
};

void write_parts(const Sink& sink, const std::vector<std::string_view>& parts);

/// Returns if the answer is "ok", and throws the error that it reports otherwise. That is never a verdict on
/// a signature, whatever the answer says.
void require_success(const Parts& answer);

/// Reason::fault.
Error garbled_message();

Error pin_locked();

} // namespace spxsign::token
