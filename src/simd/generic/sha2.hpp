// The compression functions of SHA-256 and SHA-512 (FIPS 180-4, sections 6.2.2 and 6.4.2).
#pragma once

#include "simd/constants.hpp"
#include "simd/generic/lanes.hpp"

namespace spxsign::simd {
namespace {

/// Section 4.2.3. The constants of SHA-256 are the upper halves of the first 64.
inline constexpr u64 sha512_constants[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

/// The word size of V chooses between the two functions.
template <Lanes V> constexpr bool is_sha256 = word_bits<V> == 32;
template <Lanes V> constexpr unsigned sha2_rounds = is_sha256<V> ? 64 : 80;

template <class W> struct Sha2Constants {
  W words[sha2_rounds<W>];

  constexpr Sha2Constants() {
    for (unsigned t = 0; t < sha2_rounds<W>; ++t) {
      words[t] = static_cast<W>(sha512_constants[t] >> (64 - word_bits<W>));
    }
  }
};

template <class W> alignas(64) constexpr Sha2Constants<W> sha2_constants;

template <int A, int B, int C, Lanes V> SPX_INLINE V big_sigma(V x) {
  return rotr<A>(x) ^ rotr<B>(x) ^ rotr<C>(x);
}
template <int A, int B, int C, Lanes V> SPX_INLINE V small_sigma(V x) {
  return rotr<A>(x) ^ rotr<B>(x) ^ (x >> C);
}

/// Word t of the message schedule. The 16 words before it are kept in a ring.
template <Lanes V> SPX_INLINE V sha2_schedule(const V* w, unsigned t) {
  const V far = w[(t + 1) % 16];
  const V near = w[(t + 14) % 16];
  if constexpr (is_sha256<V>) {
    return w[t % 16] + small_sigma<7, 18, 3>(far) + w[(t + 9) % 16] + small_sigma<17, 19, 10>(near);
  } else {
    return w[t % 16] + small_sigma<1, 8, 7>(far) + w[(t + 9) % 16] + small_sigma<19, 61, 6>(near);
  }
}

/// Round t. The standard moves each working variable to the next name in every round. Here they stay in
/// place, and t says which of them is a, b and so on.
template <Lanes V> SPX_INLINE void sha2_round(V* v, unsigned t, V word_and_constant) {
  const auto name = [t](unsigned letter) { return (letter - t) % 8; };
  const V a = v[name(0)], b = v[name(1)], c = v[name(2)];
  const V e = v[name(4)], f = v[name(5)], g = v[name(6)];
  V t1 = v[name(7)] + word_and_constant + choose(e, f, g);
  V t2 = majority(a, b, c);
  if constexpr (is_sha256<V>) {
    t1 += big_sigma<6, 11, 25>(e);
    t2 += big_sigma<2, 13, 22>(a);
  } else {
    t1 += big_sigma<14, 18, 41>(e);
    t2 += big_sigma<28, 34, 39>(a);
  }
  v[name(3)] += t1;
  v[name(7)] = t1 + t2;
}

/// Compresses one block of 16 words in each lane.
template <Lanes V> SPX_INLINE void sha2_compress(V* state, const V* block) {
  const Word<V>* constants = from_memory<V>(sha2_constants<Word<V>>.words);
  V v[8];
  V w[16];
  copy<8>(v, state);
  copy<16>(w, block);
  SPX_UNROLL for (unsigned t = 0; t < sha2_rounds<V>; ++t) {
    if (t >= 16) {
      w[t % 16] = sha2_schedule(w, t);
    }
    sha2_round(v, t, w[t % 16] + constants[t]);
  }
  SPX_UNROLL for (unsigned i = 0; i < 8; ++i) { state[i] += v[i]; }
}

/// The compression function in ordinary arithmetic. isa/sha_ni.cpp has the one that uses the SHA extensions.
struct PlainCompression {
  template <Lanes V> [[gnu::noinline]] static void compress(V* state, const V* block) {
    sha2_compress(state, block);
  }
};

/// Compresses consecutive blocks of one message. The rounds of a block need the result of the block before
/// it, but its message schedule does not, so the schedules of `Width` blocks are computed at once.
template <class W, size_t Width> void sha2_blocks(W* state, const u8* data, size_t blocks) {
  using V = Vector<W, Width>;
  constexpr size_t block_size = 16 * sizeof(W);
  for (; Width > 1 && blocks >= Width; blocks -= Width) {
    alignas(V) W inputs[sha2_rounds<W>][Width];
    for (size_t lane = 0; lane < Width; ++lane, data += block_size) {
      SPX_UNROLL for (size_t t = 0; t < 16; ++t) {
        inputs[t][lane] = load_big_endian<W>(data + t * sizeof(W));
      }
    }
    const W* constants = from_memory<V>(sha2_constants<W>.words);
    V w[16];
    SPX_UNROLL for (unsigned t = 0; t < sha2_rounds<W>; ++t) {
      w[t % 16] = t < 16 ? load<V>(inputs[t]) : sha2_schedule(w, t);
      store(inputs[t], w[t % 16] + constants[t]);
    }
    for (size_t lane = 0; lane < Width; ++lane) {
      W v[8];
      copy<8>(v, state);
      for (unsigned t = 0; t < sha2_rounds<W>; t += 16) {
        SPX_UNROLL for (unsigned i = 0; i < 16; ++i) { sha2_round(v, i, inputs[t + i][lane]); }
      }
      SPX_UNROLL for (size_t i = 0; i < 8; ++i) { state[i] += v[i]; }
    }
  }
  for (; blocks > 0; --blocks, data += block_size) {
    W block[16];
    SPX_UNROLL for (size_t t = 0; t < 16; ++t) { block[t] = load_big_endian<W>(data + t * sizeof(W)); }
    PlainCompression::compress(state, block);
  }
}

} // namespace
} // namespace spxsign::simd
