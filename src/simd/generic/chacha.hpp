// ChaCha12 as SPHINCS-256 uses it (section 4 of its paper): in F and H, and as the generator of secrets.
#pragma once

#include "simd/generic/group.hpp"

namespace spxsign::simd {
namespace {

inline constexpr unsigned chacha_double_rounds = 6;

template <int First, int Second, Lanes V> SPX_INLINE void chacha_half_quarter(V& a, V& b, V& c, V& d) {
  a += b;
  d = rotl<First>(d ^ a);
  c += d;
  b = rotl<Second>(b ^ c);
}

/// Four quarter rounds: on the columns if Slant is 0, on the diagonals if it is 1.
template <size_t Slant, Lanes V> SPX_INLINE void chacha_round(V* x) {
  SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
    V& b = x[4 + (i + Slant) % 4];
    V& c = x[8 + (i + 2 * Slant) % 4];
    V& d = x[12 + (i + 3 * Slant) % 4];
    chacha_half_quarter<16, 12>(x[i], b, c, d);
    chacha_half_quarter<8, 7>(x[i], b, c, d);
  }
}

/// The rounds alone, without the stream cipher's final addition.
template <Lanes V> SPX_INLINE void chacha_permute(V* x) {
  for (unsigned i = 0; i < chacha_double_rounds; ++i) {
    chacha_round<0>(x);
    chacha_round<1>(x);
  }
}

constexpr u32 word_of_text(const char* text, size_t word) {
  const auto byte = [&](size_t i) { return static_cast<u32>(text[4 * word + i]) << (8 * i); };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

struct ChachaHash {
  template <Lanes V> SPX_INLINE static void enter(V* /*node*/) {}
  template <Lanes V> SPX_INLINE static void leave(V* /*node*/) {}

  template <Lanes V> SPX_INLINE static void mask(V* node, const u32* words) {
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) { node[i] ^= words[i]; }
  }

  template <Lanes V> SPX_INLINE static void f(V* node) {
    V x[16];
    absorb_first(x, node);
    copy<8>(node, x);
  }

  template <Lanes V> SPX_INLINE static void h(V* pair) {
    V x[16];
    absorb_first(x, pair);
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) { x[i] ^= pair[8 + i]; }
    chacha_permute(x);
    copy<8>(pair, x);
  }

private:
  template <Lanes V> SPX_INLINE static void absorb_first(V* x, const V* node) {
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
      x[i] = node[i];
      x[8 + i] = broadcast<V>(word_of_text("expand 32-byte to 64-byte state!", i));
    }
    chacha_permute(x);
  }
};

/// The nonce is zero, and the counter never needs its upper word.
template <class Lanes> void chacha_keystream(Rows blocks, Rows keys, PerItem counter, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    using V = Vector<u32, Width>;
    V input[16] = {};
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      input[i] = broadcast<V>(word_of_text("expand 32-byte k", i));
    }
    group.template get_all<8>(input + 4, keys);
    input[12] = group.get(counter);
    V x[16];
    copy<16>(x, input);
    chacha_permute(x);
    SPX_UNROLL for (size_t i = 0; i < 16; ++i) { x[i] += input[i]; }
    group.template put_all<16>(blocks, x);
  });
}

} // namespace
} // namespace spxsign::simd
