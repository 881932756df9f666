#include "core/base/encoding.hpp"

#include <sodium.h>

namespace spxsign {

std::string to_hex(ByteView bytes) {
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

bool decode_hex(std::string_view text, MutableBytes out) {
  if (text.size() != 2 * out.size()) {
    return false;
  }
  return out.empty() ||
         sodium_hex2bin(out.data(), out.size(), text.data(), text.size(), nullptr, nullptr, nullptr) == 0;
}

std::optional<Buffer> from_hex(std::string_view text) {
  Buffer bytes(text.size() / 2);
  return decode_hex(text, bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

std::string_view encode_base64(ByteView bytes, MutableBytes out) {
  sodium_bin2base64(reinterpret_cast<char*>(out.data()), out.size(), bytes.data(), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  return as_text(out.first(base64_size(bytes.size())));
}

std::string to_base64(ByteView bytes) {
  Buffer text(base64_size(bytes.size()) + 1);
  return std::string(encode_base64(bytes, text));
}

std::optional<std::size_t> decode_base64(std::string_view text, MutableBytes out) {
  if (text.empty()) {
    return 0;
  }
  // libsodium 1.0.18 skips zero bytes, and reads every byte above 127 as a slash, so those are refused here
  // first.
  unsigned stray = 0;
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    stray |= (byte | (byte - 1U)) & 0x80U;
  }
  std::size_t size = 0;
  if (stray != 0 || out.empty() ||
      sodium_base642bin(out.data(), out.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  return size;
}

std::optional<Buffer> from_base64(std::string_view text) {
  Buffer bytes(text.size() / 4 * 3 + 3);
  const std::optional<std::size_t> size = decode_base64(text, bytes);
  if (!size) {
    return std::nullopt;
  }
  bytes.resize(*size);
  return bytes;
}

} // namespace spxsign
