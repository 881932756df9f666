// One lane, for any CPU.
#include "simd/generic/table.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const Backend portable_backend = make_backend<Widths<1>, Widths<1>, 1>("portable");

} // namespace spxsign::simd
