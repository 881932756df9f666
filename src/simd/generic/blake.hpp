// The compression functions of BLAKE-256 and BLAKE-512: the final SHA-3 candidates, with no salt.
#pragma once

#include "simd/generic/lanes.hpp"

namespace spxsign::simd {
namespace {

/// The fraction of pi, which both functions cut into 16 words of their size.
inline constexpr u64 blake_pi[16] = {
    0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89,
    0x452821e638d01377, 0xbe5466cf34e90c6c, 0xc0ac29b7c97c50dd, 0x3f84d5b5b5470917,
    0x9216d5d98979fb1b, 0xd1310ba698dfb5ac, 0x2ffd72dbd01adfb7, 0xb8e1afed6a267e96,
    0xba7c9045f12c7f99, 0x24a19947b3916cf7, 0x0801f2e2858efc16, 0x636920d871574e69};

template <class W> constexpr W blake_constant(size_t i) {
  return static_cast<W>(sizeof(W) == 8 ? blake_pi[i] : blake_pi[i / 2] >> (i % 2 == 0 ? 32 : 0));
}

/// The ten orders in which rounds take the message words, a hexadecimal digit to a word.
inline constexpr u64 blake_orders[10] = {
    0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
    0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};

template <class W> SPX_INLINE W blake_input(const W* message, size_t round, size_t place) {
  const auto word_at = [round](size_t i) {
    return static_cast<size_t>(blake_orders[round % 10] >> (60 - 4 * i)) % 16;
  };
  return message[word_at(place)] ^ blake_constant<W>(word_at(place ^ 1));
}

template <int First, int Second, class W> SPX_INLINE void blake_half_g(W& a, W& b, W& c, W& d, W input) {
  a += input + b;
  d = rotr<First>(d ^ a);
  c += d;
  b = rotr<Second>(b ^ c);
}

template <class W> void blake_compress(W* state, const u8* block, u64 bits) {
  constexpr bool wide = sizeof(W) == 8;
  constexpr size_t rounds = wide ? 16 : 14;
  const W counter[2] = {static_cast<W>(bits), static_cast<W>(wide ? 0 : bits >> 32)};
  W message[16];
  W v[16];
  SPX_UNROLL for (size_t i = 0; i < 16; ++i) {
    message[i] = load_big_endian<W>(block + i * sizeof(W));
    v[i] = i < 8 ? state[i] : blake_constant<W>(i - 8) ^ (i < 12 ? 0 : counter[i / 14]);
  }
  SPX_UNROLL for (size_t round = 0; round < rounds; ++round) {
    SPX_UNROLL for (size_t g = 0; g < 8; ++g) {
      const size_t slant = g / 4; // four columns, then four diagonals
      W& a = v[g % 4];
      W& b = v[4 + (g + slant) % 4];
      W& c = v[8 + (g + 2 * slant) % 4];
      W& d = v[12 + (g + 3 * slant) % 4];
      blake_half_g<wide ? 32 : 16, wide ? 25 : 12>(a, b, c, d, blake_input(message, round, 2 * g));
      blake_half_g<wide ? 16 : 8, wide ? 11 : 7>(a, b, c, d, blake_input(message, round, 2 * g + 1));
    }
  }
  SPX_UNROLL for (size_t i = 0; i < 8; ++i) { state[i] ^= v[i] ^ v[i + 8]; }
}

} // namespace
} // namespace spxsign::simd
