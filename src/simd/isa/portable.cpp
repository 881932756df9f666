#include "simd/generic/sha2.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const Backend portable_backend = {"portable", sha2_blocks<u32>, sha2_blocks<u64>};

} // namespace spxsign::simd
