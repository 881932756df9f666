// What each instruction set's translation unit exports: constants, so that nothing there runs at start-up.
#pragma once

#include "simd/backend.hpp"

namespace spxsign::simd {

extern const Backend portable_backend;
extern const Backend avx2_backend;
extern const Backend avx512_backend;

struct ShaExtension {
  BlocksKernel<u32> sha256_blocks;
};

extern const ShaExtension sha_ni_kernels;

} // namespace spxsign::simd
