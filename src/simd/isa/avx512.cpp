#include "simd/generic/sha2.hpp"
#include "simd/isa/tables.hpp"

namespace spxsign::simd {

constinit const Backend avx512_backend = {"avx512", sha2_blocks<u32>, sha2_blocks<u64>};

} // namespace spxsign::simd
