// Lane types: a plain word, or a vector of words with the same operators.
//
// Every header in this folder is compiled once for each instruction set. Its contents live in an unnamed
// namespace and use no function of the standard library, so that the linker can never hand one instruction
// set's copy of a function to another.
#pragma once

#include "simd/kernels.hpp"

#include <type_traits>
#include <utility>

#define SPX_INLINE [[gnu::always_inline]] inline
#define SPX_UNROLL _Pragma("GCC unroll 80")

namespace spxsign::simd {
namespace {

template <class W, size_t N> struct VectorOf {
  using Type [[gnu::vector_size(N * sizeof(W))]] = W;
};
template <class W> struct VectorOf<W, 1> {
  using Type = W;
};

/// N lanes of the word type W.
template <class W, size_t N> using Vector = typename VectorOf<W, N>::Type;

template <class V>
concept Lanes = requires(V v) { (v + v) ^ (v << 1); };

template <class V> struct WordOf {
  using Type = V;
};
template <class V>
  requires(!std::is_integral_v<V>)
struct WordOf<V> {
  using Type = std::remove_cvref_t<decltype(std::declval<V>()[0])>;
};

template <Lanes V> using Word = typename WordOf<V>::Type;
template <Lanes V> constexpr int word_bits = 8 * sizeof(Word<V>);
template <Lanes V> constexpr size_t width = sizeof(V) / sizeof(Word<V>);

template <Lanes V> SPX_INLINE V broadcast(Word<V> word) { return V{} + word; }

template <size_t N, class T> SPX_INLINE void copy(T* to, const T* from) {
  SPX_UNROLL for (size_t i = 0; i < N; ++i) { to[i] = from[i]; }
}

/// Element i of the result is element `Pick(i)` of a and b laid end to end.
template <auto Pick, class V> SPX_INLINE V shuffle(V a, V b) {
  return [&]<size_t... I>(std::index_sequence<I...>) {
    return __builtin_shufflevector(a, b, Pick(I)...);
  }(std::make_index_sequence<sizeof(V) / sizeof(a[0])>());
}

template <auto Pick, Lanes V> SPX_INLINE V shuffle_bytes(V v) {
  const auto bytes = __builtin_bit_cast(Vector<u8, sizeof(V)>, v);
  return __builtin_bit_cast(V, shuffle<Pick>(bytes, bytes));
}

// Without an instruction that rotates, one byte shuffle beats two shifts and an or.
#if (defined(__SSSE3__) && !defined(__AVX512VL__)) || defined(__AARCH64EL__)
inline constexpr bool rotates_by_shuffle = true;
#else
inline constexpr bool rotates_by_shuffle = false;
#endif

template <size_t Size, size_t By> constexpr size_t rotated_byte(size_t i) {
  return i - i % Size + (i + Size - By) % Size;
}

template <int N, Lanes V> SPX_INLINE V rotl(V v) {
  if constexpr (N == 0) {
    return v;
  } else if constexpr (rotates_by_shuffle && width<V> > 1 && N % 8 == 0) {
    return shuffle_bytes<rotated_byte<sizeof(Word<V>), N / 8>>(v);
  } else {
    return (v << N) | (v >> (word_bits<V> - N));
  }
}

template <int N, Lanes V> SPX_INLINE V rotr(V v) { return rotl<word_bits<V> - N>(v); }

/// The bits of `yes` where `mask` is set, and of `no` elsewhere.
template <Lanes V> SPX_INLINE V choose(V mask, V yes, V no) { return no ^ (mask & (yes ^ no)); }

template <Lanes V> SPX_INLINE V majority(V a, V b, V c) { return b ^ ((a ^ b) & (b ^ c)); }

template <class W> SPX_INLINE W load_big_endian(const u8* bytes) {
  W word = 0;
  SPX_UNROLL for (size_t i = 0; i < sizeof(W); ++i) { word |= W{bytes[i]} << (8 * (sizeof(W) - 1 - i)); }
  return word;
}

} // namespace
} // namespace spxsign::simd
