#include "core/base/percent.hpp"

#include "core/base/encoding.hpp"

namespace spxsign {

std::string percent_encode(std::string_view text, const std::function<bool(char)>& is_special,
                           HexCase digits) {
  const std::string_view alphabet = digits == HexCase::lower ? "0123456789abcdef" : "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    if (is_special(c)) {
      encoded += {'%', alphabet[byte >> 4], alphabet[byte & 15]};
    } else {
      encoded += c;
    }
  }
  return encoded;
}

std::string percent_encode(std::string_view text, std::string_view special) {
  return percent_encode(text, [&](char c) { return special.find(c) != std::string_view::npos; });
}

std::string percent_decode(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    std::uint8_t byte = 0;
    const bool escaped = text[0] == '%' && decode_hex(text.substr(1, 2), {&byte, 1});
    plain += escaped ? static_cast<char>(byte) : text[0];
    text.remove_prefix(escaped ? 3 : 1);
  }
  return plain;
}

} // namespace spxsign
