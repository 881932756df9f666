// 256-bit vectors of x86-64.
#include "simd/generic/table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const Backend avx2_backend = make_backend<Widths<8, 1>, Widths<4, 1>>("avx2");

} // namespace spxsign::simd
