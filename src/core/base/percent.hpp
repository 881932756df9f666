// Percent-encoding, as in URIs, apt's file names and our own fields. Each use chooses which bytes it encodes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace spxsign {

enum class HexCase { lower, upper };

/// Writes each byte that `is_special` as a percent sign and two hexadecimal digits.
std::string percent_encode(std::string_view text, const std::function<bool(char)>& is_special,
                           HexCase digits = HexCase::lower);

/// The same for the bytes that stand in `special`.
std::string percent_encode(std::string_view text, std::string_view special);

/// A percent sign that is not followed by two hexadecimal digits stands for itself.
std::string percent_decode(std::string_view text);

} // namespace spxsign
