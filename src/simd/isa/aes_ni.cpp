// The AES kernels with AES-NI.
#include "simd/generic/aes_table.hpp"
#include "simd/generic/aes_x86.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const AesKernels aes_ni_kernels = aes_kernels<X86Aes, Widths<4>>;

} // namespace spxsign::simd
