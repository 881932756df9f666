#include "simd/dispatch.hpp"

#include "simd/isa/tables.hpp"

namespace spxsign::simd {

std::vector<Backend> backends_for([[maybe_unused]] const Features& features) {
  std::vector<Backend> list;
#if defined(__x86_64__)
  if (features.avx512) {
    list.push_back(avx512_backend);
  }
  if (features.avx2) {
    list.push_back(avx2_backend);
  }
  for (Backend& backend : list) {
    if (features.sha_ni) {
      backend.sha256_blocks = sha_ni_kernels.sha256_blocks;
    }
  }
#endif
  list.push_back(portable_backend);
  return list;
}

std::span<const Backend> backends() {
  static const std::vector<Backend> list = backends_for(cpu_features());
  return list;
}

} // namespace spxsign::simd
