// The AES round (FIPS 197, section 5.1) in constant time: the S-box is computed, not looked up.
#include "simd/generic/aes_table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {
namespace {

/// One AES block, a column to a word. The compiler lowers it to whatever the target has.
using Block = Vector<u32, 4>;

/// 64 elements of the field of AES: word i holds bit i of each.
struct Sliced {
  u64 bit[8];
};

/// Transposes the 8 by 8 bits at each byte position of the eight words. It is its own inverse.
SPX_INLINE void transpose_bits(Sliced& x) {
  constexpr u64 masks[3] = {0x5555555555555555, 0x3333333333333333, 0x0f0f0f0f0f0f0f0f};
  SPX_UNROLL for (size_t level = 0; level < 3; ++level) {
    const size_t distance = size_t{1} << level;
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
      if ((i & distance) == 0) {
        const u64 differing = ((x.bit[i] >> distance) ^ x.bit[i + distance]) & masks[level];
        x.bit[i + distance] ^= differing;
        x.bit[i] ^= differing << distance;
      }
    }
  }
}

/// Reduces a polynomial of degree 14 by x^8 + x^4 + x^3 + x + 1.
SPX_INLINE Sliced reduce(u64* terms) {
  SPX_UNROLL for (size_t i = 14; i >= 8; --i) {
    terms[i - 4] ^= terms[i];
    terms[i - 5] ^= terms[i];
    terms[i - 7] ^= terms[i];
    terms[i - 8] ^= terms[i];
  }
  Sliced result;
  copy<8>(result.bit, terms);
  return result;
}

SPX_INLINE Sliced operator*(const Sliced& a, const Sliced& b) {
  u64 terms[15] = {};
  SPX_UNROLL for (size_t i = 0; i < 64; ++i) { terms[i / 8 + i % 8] ^= a.bit[i / 8] & b.bit[i % 8]; }
  return reduce(terms);
}

SPX_INLINE Sliced square(const Sliced& a) {
  u64 terms[15] = {};
  SPX_UNROLL for (size_t i = 0; i < 8; ++i) { terms[2 * i] = a.bit[i]; }
  return reduce(terms);
}

/// x^254, which is the inverse of x, and 0 for 0.
SPX_INLINE Sliced invert(const Sliced& x) {
  const Sliced x2 = square(x);
  const Sliced x3 = x2 * x;
  const Sliced x12 = square(square(x3));
  const Sliced x240 = square(square(square(square(x12 * x3))));
  return x240 * x12 * x2;
}

SPX_INLINE void sub_bytes(Block* blocks) {
  constexpr unsigned affine_constant = 0x63;
  Sliced x;
  __builtin_memcpy(&x, blocks, sizeof x);
  transpose_bits(x);
  const Sliced inverse = invert(x);
  SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
    x.bit[i] = (affine_constant >> i & 1) != 0 ? ~u64{0} : 0;
    SPX_UNROLL for (size_t back = 0; back < 5; ++back) { x.bit[i] ^= inverse.bit[(i - back) % 8]; }
  }
  transpose_bits(x);
  __builtin_memcpy(blocks, &x, sizeof x);
}

SPX_INLINE Block shift_rows(Block x) {
  return (x & 0x000000ffU) | (shuffle_quads<1, 2, 3, 0>(x, x) & 0x0000ff00U) |
         (shuffle_quads<2, 3, 0, 1>(x, x) & 0x00ff0000U) | (shuffle_quads<3, 0, 1, 2>(x, x) & 0xff000000U);
}

SPX_INLINE Block mix_columns(Block x) {
  const Block next = rotr<8>(x);
  const Block sum = x ^ next;
  const Block carries = sum & 0x80808080U;
  const Block doubled = ((sum ^ carries) << 1) ^ ((carries - (carries >> 7)) & 0x1b1b1b1bU);
  return doubled ^ next ^ rotr<16>(sum);
}

struct PortableAes {
  template <Lanes V> SPX_INLINE static V in_every_quad(const u32* words) { return load<V>(words); }

  [[gnu::noinline]] static void round(Block* x, const Block* keys) {
    sub_bytes(x);
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) { x[i] = mix_columns(shift_rows(x[i])) ^ keys[i]; }
  }

  [[gnu::noinline]] static void last_round(Block* x, const Block* keys) {
    sub_bytes(x);
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) { x[i] = shift_rows(x[i]) ^ keys[i]; }
  }
};

} // namespace

constinit const AesKernels portable_aes_kernels = aes_kernels<PortableAes, Widths<4>>;

} // namespace spxsign::simd
