// Every set of kernels that this CPU can run, also those that it would never pick.
#pragma once

#include "simd/dispatch.hpp"

#include <string>

namespace spxsign::test {

struct KernelSet {
  std::string name;
  simd::Backend backend;
};

/// The back ends of this CPU, then those of CPUs that have the same vectors but neither SHA-NI nor VAES.
inline std::vector<KernelSet> kernel_sets() {
  std::vector<KernelSet> sets;
  for (const simd::Backend& backend : simd::backends()) {
    sets.push_back({backend.name, backend});
  }
  simd::Features older = simd::cpu_features();
  if (older.sha_ni || older.vaes) {
    older.sha_ni = older.vaes = false;
    std::vector<simd::Backend> plain = simd::backends_for(older);
    plain.pop_back();
    for (const simd::Backend& backend : plain) {
      sets.push_back({std::string(backend.name) + " without SHA-NI and VAES", backend});
    }
  }
  return sets;
}

} // namespace spxsign::test
