// 512-bit vectors of x86-64, which also bring rotations and twice the registers.
#include "simd/generic/table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const Backend avx512_backend = make_backend<Widths<16, 8, 1>, Widths<8, 4, 1>, 2>("avx512");

} // namespace spxsign::simd
