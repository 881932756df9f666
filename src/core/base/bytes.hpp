// Byte strings: views, buffers, and fixed-size values that know what they are.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace spxsign {

using ByteView = std::span<const std::uint8_t>;
using MutableBytes = std::span<std::uint8_t>;
using Buffer = std::vector<std::uint8_t>;

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = 1024 * kib;

/// N public bytes. Two tags make two types, so swapping a digest and a fingerprint fails to compile.
template <std::size_t N, class Tag> struct Bytes {
  std::array<std::uint8_t, N> bytes{};

  auto operator<=>(const Bytes&) const = default;
};

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Buffer to_buffer(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

inline void append(Buffer& buffer, ByteView bytes) {
  buffer.insert(buffer.end(), bytes.begin(), bytes.end());
}

} // namespace spxsign
