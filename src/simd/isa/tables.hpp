// The tables of kernels that the instruction sets' files export. They are constants, so no code that needs a
// newer CPU runs at start-up.
#pragma once

#include "simd/backend.hpp"

namespace spxsign::simd {

extern const Backend portable_backend;
extern const Backend avx2_backend;
extern const Backend avx512_backend;
extern const Backend neon_backend;

extern const Sha256Kernels sha_ni_kernels;

extern const AesKernels portable_aes_kernels;
extern const AesKernels aes_ni_kernels;
extern const AesKernels vaes256_kernels;
extern const AesKernels vaes512_kernels;

} // namespace spxsign::simd
