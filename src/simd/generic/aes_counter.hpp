// AES-256 (FIPS 197) in counter mode, for any implementation of the AES round. See aes_hashes.hpp for the
// layout of sub-blocks. `Aes::last_round` is `Aes::round` without MixColumns.
#pragma once

#include "simd/generic/aes_hashes.hpp"

namespace spxsign::simd {
namespace {

/// SubWord. ShiftRows changes nothing in a block whose four columns are equal.
template <class Aes> SPX_INLINE u32 sub_word(u32 word) {
  Quad blocks[4] = {broadcast<Quad>(word)};
  const Quad no_keys[4] = {};
  Aes::last_round(blocks, no_keys);
  return blocks[0][0];
}

/// Section 5.2, with little-endian words.
template <class Aes> void aes256_expand_key(AesRoundKeys& keys) {
  u32* const w = keys.words;
  for (size_t i = 8; i < 4 * (aes256_rounds + 1); ++i) {
    u32 word = i % 4 == 0 ? sub_word<Aes>(w[i - 1]) : w[i - 1];
    if (i % 8 == 0) {
      word = rotr<8>(word) ^ (1U << (i / 8 - 1));
    }
    w[i] = w[i - 8] ^ word;
  }
}

template <class Aes, class Lanes>
void aes256_counter_mode(Rows nodes, const AesRoundKeys& keys, const AesCounter& counter, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    using V = Vector<u32, Width>;
    V x[8] = {broadcast<V>(counter.key_pair_high), group.get(counter.key_pair_low),
              broadcast<V>(counter.layer), 2 * group.get(counter.node)};
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) { x[i] = swap_bytes(x[i]); }
    transpose_sub_blocks<1>(x);
    // The counter of the first block is even, so that of the second differs only in its last bit.
    constexpr u32 last_bit[4] = {0, 0, 0, 1U << 24};
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      x[i] ^= Aes::template in_every_quad<V>(keys.words);
      x[4 + i] = x[i] ^ Aes::template in_every_quad<V>(last_bit);
    }
    for (size_t round = 1; round < aes256_rounds; ++round) {
      aes_round_with<Aes>(x, keys.words + 4 * round);
      aes_round_with<Aes>(x + 4, keys.words + 4 * round);
    }
    const V key = Aes::template in_every_quad<V>(keys.words + 4 * aes256_rounds);
    const V last_keys[4] = {key, key, key, key};
    Aes::last_round(x, last_keys);
    Aes::last_round(x + 4, last_keys);
    transpose_sub_blocks<2>(x);
    group.template put_all<8>(nodes, x);
  });
}

} // namespace
} // namespace spxsign::simd
