// 256-bit vectors of x86-64.
#include "simd/generic/table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

// One ChaCha state fills all sixteen registers and leaves none for a temporary, so the states are kept in
// memory anyway. Nine of them, of eight lanes each, cover the 67 chains of a one-time key at once.
constinit const Backend avx2_backend = make_backend<Widths<8, 1>, Widths<4, 1>, 9>("avx2");

} // namespace spxsign::simd
