// Lane types: a plain word, or a vector of words with the same operators.
//
// Every header in this folder is compiled once for each instruction set. Its contents live in an unnamed
// namespace and use no function of the standard library, so that the linker can never hand one instruction
// set's copy of a function to another.
#pragma once

#include "simd/kernels.hpp"

#include <type_traits>
#include <utility>

#if defined(__AVX512VL__)
#include <immintrin.h>
#endif

#define SPX_INLINE [[gnu::always_inline]] inline
#define SPX_INLINE_LAMBDA __attribute__((always_inline))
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
template <Lanes V> constexpr size_t width = 8 * sizeof(V) / word_bits<V>;

template <Lanes V> SPX_INLINE V broadcast(Word<V> word) { return V{} + word; }

/// For vectors, hides a table's contents from the compiler. It would otherwise build each constant in a
/// general register and move it over, which takes three instructions where a broadcast from memory takes one.
template <Lanes V> SPX_INLINE const Word<V>* from_memory(const Word<V>* table) {
  if constexpr (width<V> > 1) {
    asm("" : "+r"(table));
  }
  return table;
}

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

#if defined(__SSSE3__) || defined(__AARCH64EL__)
inline constexpr bool shuffles_bytes = true;
#else
inline constexpr bool shuffles_bytes = false;
#endif

#if defined(__AVX512VL__)
inline constexpr bool rotates_vectors = true;
#else
inline constexpr bool rotates_vectors = false;
#endif

template <size_t Size, size_t By> constexpr size_t rotated_byte(size_t i) {
  return i - i % Size + (i + Size - By) % Size;
}

template <int N, Lanes V> SPX_INLINE V rotl(V v) {
  if constexpr (N == 0) {
    return v;
  } else if constexpr (shuffles_bytes && !rotates_vectors && width<V> > 1 && N % 8 == 0) {
    // One shuffle beats two shifts and an or.
    return shuffle_bytes<rotated_byte<sizeof(Word<V>), N / 8>>(v);
  } else {
    return (v << N) | (v >> (word_bits<V> - N));
  }
}

template <int N, Lanes V> SPX_INLINE V rotr(V v) { return rotl<word_bits<V> - N>(v); }

/// The bits of `yes` where `mask` is set, and of `no` elsewhere.
template <Lanes V> SPX_INLINE V choose(V mask, V yes, V no) { return no ^ (mask & (yes ^ no)); }

/// Applies a bitwise function of three arguments. AVX-512 does any such function in one instruction, given
/// its truth table. Left to itself, the compiler takes two wherever a part of the function can be shared.
template <auto Function, Lanes V> SPX_INLINE V bitwise(V a, V b, V c) {
#if defined(__AVX512VL__)
  constexpr int table = Function(0xf0, 0xcc, 0xaa) & 0xff;
  if constexpr (sizeof(V) == sizeof(__m512i)) {
    return V(_mm512_ternarylogic_epi32(__m512i(a), __m512i(b), __m512i(c), table));
  } else if constexpr (sizeof(V) == sizeof(__m256i)) {
    return V(_mm256_ternarylogic_epi32(__m256i(a), __m256i(b), __m256i(c), table));
  }
#endif
  return Function(a, b, c);
}

inline constexpr auto odd_of_three = [](auto a, auto b, auto c) SPX_INLINE_LAMBDA { return a ^ (b ^ c); };
inline constexpr auto most_of_three = [](auto a, auto b, auto c)
                                          SPX_INLINE_LAMBDA { return b ^ ((a ^ b) & (b ^ c)); };

template <Lanes V> SPX_INLINE V xor3(V a, V b, V c) { return bitwise<odd_of_three>(a, b, c); }
template <Lanes V> SPX_INLINE V majority(V a, V b, V c) { return bitwise<most_of_three>(a, b, c); }

/// The same lanes with words of the type W, cut or padded with zeros.
template <class W, Lanes V> SPX_INLINE Vector<W, width<V>> convert(V v) {
  if constexpr (width<V> == 1) {
    return static_cast<W>(v);
  } else {
    return __builtin_convertvector(v, Vector<W, width<V>>);
  }
}

constexpr size_t swapped_byte(size_t i) { return i ^ 3; }

/// Reverses the bytes of 32-bit words.
template <Lanes V> SPX_INLINE V swap_bytes(V v) {
  if constexpr (width<V> == 1) {
    return __builtin_bswap32(v);
  } else if constexpr (shuffles_bytes) {
    return shuffle_bytes<swapped_byte>(v);
  } else {
    return choose(broadcast<V>(0x00ff00ff), rotl<8>(v), rotr<8>(v));
  }
}

// A quad is four neighbouring lanes of 32 bits: the 128 bits that AES and SHA instructions work on.

using Quad = Vector<u32, 4>;

template <size_t Width, size_t... From> constexpr size_t quad_lane(size_t i) {
  constexpr size_t from[] = {From...};
  return i - i % 4 + from[i % 4] % 4 + from[i % 4] / 4 * Width;
}

/// Picks each quad of the result from the same quads of a (0 to 3) and b (4 to 7).
template <size_t... From, Lanes V> SPX_INLINE V shuffle_quads(V a, V b) {
  return shuffle<quad_lane<width<V>, From...>>(a, b);
}

template <Lanes V> SPX_INLINE V join_quads(const Quad* quads) {
  if constexpr (width<V> == 4) {
    return *quads;
  } else {
    using Half = Vector<u32, width<V> / 2>;
    return [&]<size_t... I>(std::index_sequence<I...>) {
      return __builtin_shufflevector(join_quads<Half>(quads), join_quads<Half>(quads + width<V> / 8), I...);
    }(std::make_index_sequence<width<V>>());
  }
}

/// Turns four words of each lane into one quad for each lane, or back.
template <Lanes V> SPX_INLINE void transpose_quads(V* to, const V* from) {
  const V low01 = shuffle_quads<0, 4, 1, 5>(from[0], from[1]);
  const V high01 = shuffle_quads<2, 6, 3, 7>(from[0], from[1]);
  const V low23 = shuffle_quads<0, 4, 1, 5>(from[2], from[3]);
  const V high23 = shuffle_quads<2, 6, 3, 7>(from[2], from[3]);
  to[0] = shuffle_quads<0, 1, 4, 5>(low01, low23);
  to[1] = shuffle_quads<2, 3, 6, 7>(low01, low23);
  to[2] = shuffle_quads<0, 1, 4, 5>(high01, high23);
  to[3] = shuffle_quads<2, 3, 6, 7>(high01, high23);
}

template <Lanes V> SPX_INLINE V load(const Word<V>* words) {
  V v;
  __builtin_memcpy(&v, words, sizeof v);
  return v;
}

template <Lanes V> SPX_INLINE void store(Word<V>* words, V v) { __builtin_memcpy(words, &v, sizeof v); }

template <class W> SPX_INLINE W load_big_endian(const u8* bytes) {
  W word = 0;
  SPX_UNROLL for (size_t i = 0; i < sizeof(W); ++i) { word |= W{bytes[i]} << (8 * (sizeof(W) - 1 - i)); }
  return word;
}

} // namespace
} // namespace spxsign::simd
