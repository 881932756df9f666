// SHA-256 with the x86 SHA extensions.
#include "simd/generic/sha2.hpp"
#include "simd/isa/tables.hpp"

#include <immintrin.h>

namespace spxsign::simd {
namespace {

/// The instructions keep the working variables in two registers, named from the highest word down.
struct ShaState {
  __m128i abef, cdgh;
};

SPX_INLINE __m128i four_words(u32 w0, u32 w1, u32 w2, u32 w3) {
  return __builtin_bit_cast(__m128i, Vector<u32, 4>{w0, w1, w2, w3});
}

SPX_INLINE void compress(ShaState& state, __m128i* w) {
  ShaState v = state;
  SPX_UNROLL for (unsigned q = 0; q < 16; ++q) {
    if (q >= 4) {
      const __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[q % 4], w[(q + 1) % 4]),
                                            _mm_alignr_epi8(w[(q + 3) % 4], w[(q + 2) % 4], 4));
      w[q % 4] = _mm_sha256msg2_epu32(partial, w[(q + 3) % 4]);
    }
    const __m128i sum =
        _mm_add_epi32(w[q % 4], four_words(sha2_constant<u32>(4 * q), sha2_constant<u32>(4 * q + 1),
                                           sha2_constant<u32>(4 * q + 2), sha2_constant<u32>(4 * q + 3)));
    v.cdgh = _mm_sha256rnds2_epu32(v.cdgh, v.abef, sum);
    v.abef = _mm_sha256rnds2_epu32(v.abef, v.cdgh, _mm_shuffle_epi32(sum, 0x0e));
  }
  state = {_mm_add_epi32(state.abef, v.abef), _mm_add_epi32(state.cdgh, v.cdgh)};
}

void sha256_blocks(u32* h, const u8* data, size_t blocks) {
  const __m128i swap = four_words(0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f);
  ShaState state = {four_words(h[5], h[4], h[1], h[0]), four_words(h[7], h[6], h[3], h[2])};
  for (; blocks > 0; --blocks, data += 64) {
    __m128i w[4];
    SPX_UNROLL for (unsigned i = 0; i < 4; ++i) {
      w[i] = _mm_shuffle_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(data) + i), swap);
    }
    compress(state, w);
  }
  const auto abef = __builtin_bit_cast(Vector<u32, 4>, state.abef);
  const auto cdgh = __builtin_bit_cast(Vector<u32, 4>, state.cdgh);
  const u32 words[8] = {abef[3], abef[2], cdgh[3], cdgh[2], abef[1], abef[0], cdgh[1], cdgh[0]};
  copy<8>(h, words);
}

} // namespace

constinit const ShaExtension sha_ni_kernels = {sha256_blocks};

} // namespace spxsign::simd
