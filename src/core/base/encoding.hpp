// Hexadecimal and base64. The functions that write into a span make no other copy, so they can be used for
// secrets.
#pragma once

#include "core/base/bytes.hpp"

#include <optional>
#include <string>

namespace spxsign {

/// Lower case.
std::string to_hex(ByteView bytes);
template <std::size_t N, class Tag> std::string to_hex(const Bytes<N, Tag>& value) {
  return to_hex(ByteView(value.bytes));
}

/// Fills all of `out` from digits in either case, or returns false.
[[nodiscard]] bool decode_hex(std::string_view text, MutableBytes out);
std::optional<Buffer> from_hex(std::string_view text);

/// Reads a `Bytes` value. Nothing unless there are exactly two digits for each of its bytes.
template <class Value> std::optional<Value> parse_hex(std::string_view text) {
  Value value;
  return decode_hex(text, value.bytes) ? std::optional(value) : std::nullopt;
}

constexpr std::size_t base64_size(std::size_t bytes) { return (bytes + 2) / 3 * 4; }

/// RFC 4648 with padding. `out` has room for base64_size() characters and a zero byte.
std::string_view encode_base64(ByteView bytes, MutableBytes out);
std::string to_base64(ByteView bytes);

/// Skips white space. Returns how many bytes were written, or nothing if the text is not base64 or too long.
std::optional<std::size_t> decode_base64(std::string_view text, MutableBytes out);
std::optional<Buffer> from_base64(std::string_view text);

} // namespace spxsign
