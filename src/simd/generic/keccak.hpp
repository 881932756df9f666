// The permutation Keccak-f[1600] (FIPS 202, section 3). Lane (x, y) of the standard is word x + 5y.
#pragma once

#include "simd/generic/lanes.hpp"

namespace spxsign::simd {
namespace {

inline constexpr size_t keccak_words = 25;
inline constexpr size_t keccak_rounds = 24;

struct KeccakTables {
  int rotation[keccak_words];
  u64 round_constant[keccak_rounds];
};

/// Algorithms 2 and 5 of the standard.
inline constexpr KeccakTables keccak_tables = [] {
  KeccakTables tables{};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    tables.rotation[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    const int next_y = (2 * x + 3 * y) % 5;
    x = y;
    y = next_y;
  }
  unsigned shift_register = 1;
  for (u64& constant : tables.round_constant) {
    for (unsigned j = 0; j < 7; ++j) {
      constant |= u64{shift_register & 1} << ((1U << j) - 1);
      shift_register = (shift_register << 1) ^ ((shift_register >> 7) * 0x171);
    }
  }
  return tables;
}();

/// The parity of each column, which step theta adds to the columns on both sides of it.
template <Lanes V> struct Parities {
  V plain[5];
  V rotated[5];
};

/// The word that step pi moves to (X, Y), with steps theta and rho applied to it.
template <size_t X, size_t Y, Lanes V> SPX_INLINE V keccak_moved(const V* from, const Parities<V>& parity) {
  constexpr size_t column = (X + 3 * Y) % 5;
  constexpr size_t source = column + 5 * X;
  return rotl<keccak_tables.rotation[source]>(
      xor3(from[source], parity.plain[(column + 4) % 5], parity.rotated[(column + 1) % 5]));
}

template <size_t Y, Lanes V> SPX_INLINE void keccak_plane(V* to, const V* from, const Parities<V>& parity) {
  const V b[5] = {keccak_moved<0, Y>(from, parity), keccak_moved<1, Y>(from, parity),
                  keccak_moved<2, Y>(from, parity), keccak_moved<3, Y>(from, parity),
                  keccak_moved<4, Y>(from, parity)};
  SPX_UNROLL for (size_t x = 0; x < 5; ++x) { to[x + 5 * Y] = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]); }
}

template <Lanes V> SPX_INLINE void keccak_round(V* to, const V* from, size_t round) {
  Parities<V> parity;
  SPX_UNROLL for (size_t x = 0; x < 5; ++x) {
    parity.plain[x] = xor3(xor3(from[x], from[x + 5], from[x + 10]), from[x + 15], from[x + 20]);
    parity.rotated[x] = rotl<1>(parity.plain[x]);
  }
  keccak_plane<0>(to, from, parity);
  keccak_plane<1>(to, from, parity);
  keccak_plane<2>(to, from, parity);
  keccak_plane<3>(to, from, parity);
  keccak_plane<4>(to, from, parity);
  to[0] ^= keccak_tables.round_constant[round];
}

template <Lanes V> [[gnu::noinline]] void keccak_inner_rounds(V* state) {
  V odd[keccak_words];
  V even[keccak_words];
  copy<keccak_words>(odd, state);
  for (size_t round = 1; round + 1 < keccak_rounds; round += 2) {
    keccak_round(even, odd, round);
    keccak_round(odd, even, round + 1);
  }
  copy<keccak_words>(state, odd);
}

/// The first and the last round are compiled into the caller. So the first skips the work on words that are
/// known to be zero, and the last computes only the words that the caller reads.
template <Lanes V> SPX_INLINE void keccak_permute_inline(V* state) {
  V inner[keccak_words];
  keccak_round(inner, state, 0);
  keccak_inner_rounds(inner);
  keccak_round(state, inner, keccak_rounds - 1);
}

template <Lanes V> [[gnu::noinline]] void keccak_permute(V* state) { keccak_permute_inline(state); }

inline void keccak_permute_halves(u32* halves, const u32* /*constants*/) {
  u64 state[keccak_words];
  for (size_t i = 0; i < keccak_words; ++i) {
    state[i] = halves[2 * i] | u64{halves[2 * i + 1]} << 32;
  }
  keccak_permute(state);
  for (size_t i = 0; i < keccak_words; ++i) {
    halves[2 * i] = static_cast<u32>(state[i]);
    halves[2 * i + 1] = static_cast<u32>(state[i] >> 32);
  }
}

} // namespace
} // namespace spxsign::simd
