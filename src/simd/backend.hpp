// A back end is a table of kernels. All back ends compute the same functions.
#pragma once

#include "simd/kernels.hpp"

namespace spxsign::simd {

struct Backend {
  const char* name;
  BlocksKernel<u32> sha256_blocks;
  BlocksKernel<u64> sha512_blocks;
};

} // namespace spxsign::simd
