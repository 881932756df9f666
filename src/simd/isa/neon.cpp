// 128-bit vectors of arm64.
#include "simd/generic/table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const Backend neon_backend = make_backend<Widths<4, 1>, Widths<2, 1>, 2>("neon");

} // namespace spxsign::simd
