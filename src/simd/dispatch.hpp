// Which back ends this CPU can run.
#pragma once

#include "simd/backend.hpp"

#include <span>
#include <vector>

namespace spxsign::simd {

/// Instruction sets that the CPU has and the operating system has enabled.
struct Features {
  bool avx2 = false;   ///< with BMI1 and BMI2
  bool avx512 = false; ///< F, VL, BW and DQ
  bool sha_ni = false;
  bool aes_ni = false;
  bool vaes = false;
  bool neon = false;
};

Features cpu_features();

/// The back ends of a CPU with these features, fastest first. The last is the portable one.
std::vector<Backend> backends_for(const Features& features);

/// The back ends that this CPU can run.
std::span<const Backend> backends();

} // namespace spxsign::simd
