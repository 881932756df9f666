// Small tools for text. Nothing here depends on the locale.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spxsign {

/// Joins strings, characters and integers into one string.
template <class... Parts> std::string concat(const Parts&... parts) {
  std::string text;
  const auto add = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (add(parts), ...);
  return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// "1 key", "2 keys".
std::string count_of(std::uint64_t count, std::string_view noun);

/// "64 KiB", "2 MiB" or "1000 bytes": exact, for naming a limit.
std::string size_text(std::uint64_t bytes);

inline constexpr std::string_view white_space = " \t\r\n\f\v";

std::string_view trim(std::string_view text, std::string_view unwanted = white_space);
/// `name` without that suffix, or all of it if it has another ending.
std::string without_suffix(std::string_view name, std::string_view suffix);

/// Removes and returns the text before the first `separator`, which is dropped; all of it if there is none.
std::string_view take_until(std::string_view& text, char separator);

/// The pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = white_space);

std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// A decimal number in its one spelling: no sign, no leading zero, no overflow.
std::optional<std::uint64_t> parse_number(std::string_view text);

/// The length of the valid UTF-8 sequence that starts `text`, or 0 if there is none.
std::size_t utf8_length(std::string_view text);

/// The code point of one whole UTF-8 sequence.
char32_t code_point(std::string_view sequence);

/// `text` made safe for one line of a terminal or a log: control bytes, invalid UTF-8 and characters that
/// hide or reorder text become \xNN.
std::string printable(std::string_view text);

/// Matches a pattern in which `*` is any text and `?` any one byte.
bool glob_matches(std::string_view pattern, std::string_view text);

} // namespace spxsign
