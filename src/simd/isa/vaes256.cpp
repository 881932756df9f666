// The AES kernels with VAES on 256-bit vectors.
#include "simd/generic/aes_table.hpp"
#include "simd/generic/aes_x86.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const AesKernels vaes256_kernels = aes_kernels<X86Aes, Widths<8, 4>>;

} // namespace spxsign::simd
