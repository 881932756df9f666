#include "simd/dispatch.hpp"

#include "simd/isa/tables.hpp"

namespace spxsign::simd {

namespace {

Backend with_portable_aes(Backend backend) {
#if SPXSIGN_RESEARCH
  backend.aes = portable_aes_kernels;
#endif
  return backend;
}

#if defined(__x86_64__)

/// AVX-512 is faster than the SHA extensions only if all of its sixteen lanes have work, so the size of each
/// batch decides between the two.
const TweakedHash& sha256_for(size_t count) {
  return count % max_lanes == 0 ? avx512_backend.sha256.tweaked : sha_ni_kernels.tweaked;
}

constexpr TweakedHash sha256_by_count = {
    [](const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count) {
      sha256_for(count).chain(key, address, nodes, steps, count);
    },
    [](const TweakKey& key, const Address& address, Rows out, Rows in, size_t inputs, size_t count) {
      sha256_for(count).hash(key, address, out, in, inputs, count);
    },
    [](const TweakKey& key, const Address& address, Rows in, size_t inputs, size_t count) {
      sha256_for(count).mask(key, address, in, inputs, count);
    }};

Backend x86_backend(const Features& features, bool wide) {
  Backend backend = with_portable_aes(wide ? avx512_backend : avx2_backend);
  if (features.sha_ni) {
    backend.sha256 = sha_ni_kernels;
  }
  if (features.sha_ni && wide) {
    backend.sha256.tweaked = sha256_by_count;
  }
#if SPXSIGN_RESEARCH
  if (features.vaes) {
    backend.aes = wide ? vaes512_kernels : vaes256_kernels;
  } else if (features.aes_ni) {
    backend.aes = aes_ni_kernels;
  }
#endif
  return backend;
}

#endif

} // namespace

std::vector<Backend> backends_for([[maybe_unused]] const Features& features) {
  std::vector<Backend> list;
#if defined(__x86_64__)
  if (features.avx512) {
    list.push_back(x86_backend(features, true));
  }
  if (features.avx2) {
    list.push_back(x86_backend(features, false));
  }
#elif defined(__AARCH64EL__)
  if (features.neon) {
    list.push_back(with_portable_aes(neon_backend));
  }
#endif
  list.push_back(with_portable_aes(portable_backend));
  return list;
}

std::span<const Backend> backends() {
  static const std::vector<Backend> list = backends_for(cpu_features());
  return list;
}

} // namespace spxsign::simd
