#include "core/base/text.hpp"

#include "core/base/encoding.hpp"

#include <algorithm>
#include <charconv>

namespace spxsign {
namespace {

char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Controls, zero-width characters, line separators and the marks that change the direction of text.
bool is_deceptive(char32_t c) {
  return c < 0x20 || (c >= 0x7f && c <= 0x9f) || c == 0x61c || (c >= 0x200b && c <= 0x200f) ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) || c == 0xfeff;
}

} // namespace

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    text += &part == parts.data() ? "" : separator;
    text += part;
  }
  return text;
}

std::string count_of(std::uint64_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::uint64_t megabyte = 1'000'000;
  if (bytes == 0) {
    return "0 bytes";
  }
  if (bytes % mib == 0) {
    return concat(bytes / mib, " MiB");
  }
  if (bytes % megabyte == 0) {
    return concat(bytes / megabyte, " MB");
  }
  return bytes % kib == 0 ? concat(bytes / kib, " KiB") : count_of(bytes, "byte");
}

std::string_view trim(std::string_view text, std::string_view unwanted) {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

std::string without_suffix(std::string_view name, std::string_view suffix) {
  name.remove_suffix(name.ends_with(suffix) ? suffix.size() : 0);
  return std::string(name);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!(text = trim(text, separators)).empty()) {
    pieces.push_back(text.substr(0, text.find_first_of(separators)));
    text.remove_prefix(pieces.back().size());
  }
  return pieces;
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, problem] = std::from_chars(text.data(), end, number);
  if (problem != std::errc() || stop != end || (text.size() > 1 && text[0] == '0')) {
    return std::nullopt;
  }
  return number;
}

char32_t code_point(std::string_view sequence) {
  char32_t point = static_cast<std::uint8_t>(sequence[0]);
  if (sequence.size() > 1) {
    point &= 0x7fU >> sequence.size();
  }
  for (const char byte : sequence.substr(1)) {
    point = point << 6 | (static_cast<std::uint8_t>(byte) & 0x3fU);
  }
  return point;
}

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) {
    return 0;
  }
  const auto lead = static_cast<std::uint8_t>(text[0]);
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const auto continues = [](char byte) { return (static_cast<std::uint8_t>(byte) & 0xc0U) == 0x80; };
  if (lead < 0xc2 || lead > 0xf4 || text.size() < length ||
      !std::ranges::all_of(text.substr(1, length - 1), continues)) {
    return 0;
  }
  const char32_t point = code_point(text.substr(0, length));
  const bool overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  return overlong || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff) ? 0 : length;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const std::string_view piece = text.substr(0, std::max<std::size_t>(length, 1));
    if (length == 0 || is_deceptive(code_point(piece))) {
      for (const std::uint8_t& byte : as_bytes(piece)) {
        shown += "\\x" + to_hex({&byte, 1});
      }
    } else {
      shown += piece;
    }
    text.remove_prefix(piece.size());
  }
  return shown;
}

bool glob_matches(std::string_view pattern, std::string_view text) {
  // Only the latest star ever needs to give way, so this takes no more than pattern x text steps.
  std::size_t at = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t swallowed_to = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      after_star = ++at;
      swallowed_to = i;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[i])) {
      ++at;
      ++i;
    } else if (after_star != std::string_view::npos) {
      at = after_star;
      i = ++swallowed_to;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

} // namespace spxsign
