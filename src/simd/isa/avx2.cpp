// 256-bit vectors of x86-64.
#include "simd/generic/table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

// Sixteen registers do not hold even one ChaCha state and a spare, so the states live in memory: up to nine,
// for the 67 chains of a one-time key.
constinit const Backend avx2_backend = make_backend<Widths<8, 1>, Widths<4, 1>, 9>("avx2");

} // namespace spxsign::simd
