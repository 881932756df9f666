// The AES round with AES-NI, and with VAES on wider vectors.
#pragma once

#include "simd/generic/lanes.hpp"

#include <immintrin.h>

namespace spxsign::simd {
namespace {

struct X86Aes {
  template <Lanes V> SPX_INLINE static V in_every_quad(const u32* words) {
    const __m128i quad = _mm_loadu_si128(reinterpret_cast<const __m128i*>(words));
    if constexpr (width<V> == 4) {
      return V(quad);
    } else if constexpr (width<V> == 8) {
      return V(_mm256_broadcastsi128_si256(quad));
    } else {
      return V(_mm512_maskz_broadcast_i32x4(0xffff, quad));
    }
  }

  template <Lanes V> SPX_INLINE static void round(V* x, const V* keys) {
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      if constexpr (width<V> == 4) {
        x[i] = V(_mm_aesenc_si128(__m128i(x[i]), __m128i(keys[i])));
      } else if constexpr (width<V> == 8) {
        x[i] = V(_mm256_aesenc_epi128(__m256i(x[i]), __m256i(keys[i])));
      } else {
        x[i] = V(_mm512_aesenc_epi128(__m512i(x[i]), __m512i(keys[i])));
      }
    }
  }

  template <Lanes V> SPX_INLINE static void last_round(V* x, const V* keys) {
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      if constexpr (width<V> == 4) {
        x[i] = V(_mm_aesenclast_si128(__m128i(x[i]), __m128i(keys[i])));
      } else if constexpr (width<V> == 8) {
        x[i] = V(_mm256_aesenclast_epi128(__m256i(x[i]), __m256i(keys[i])));
      } else {
        x[i] = V(_mm512_aesenclast_epi128(__m512i(x[i]), __m512i(keys[i])));
      }
    }
  }
};

} // namespace
} // namespace spxsign::simd
