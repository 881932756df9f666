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

Rows from_item(Rows rows, size_t item) { return {rows.words + item, rows.stride}; }

/// AVX-512 is faster than the SHA extensions only while enough of its sixteen lanes have work, so a few items
/// at the end of a batch go to the latter. Calls `work(kernels, address, first item, count)` for each part.
template <class Work> void share_sha256(Address address, size_t count, const Work& work) {
  constexpr size_t most_for_sha_ni = 4;
  const size_t few = count % max_lanes <= most_for_sha_ni ? count % max_lanes : 0;
  if (few < count) {
    work(avx512_backend.sha256.tweaked, address, 0, count - few);
  }
  if (few > 0) {
    for (PerItem* number : {&address.key_pair, &address.chain_or_height, &address.step_or_index}) {
      number->offsets += number->offsets != nullptr ? count - few : 0;
    }
    work(sha_ni_kernels.tweaked, address, count - few, few);
  }
}

constexpr TweakedHash shared_sha256 = {
    [](const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count) {
      share_sha256(address, count, [&](auto& kernels, auto& part, size_t first, size_t items) {
        kernels.chain(key, part, from_item(nodes, first), steps, items);
      });
    },
    [](const TweakKey& key, const Address& address, Rows out, Rows in, size_t inputs, size_t count) {
      share_sha256(address, count, [&](auto& kernels, auto& part, size_t first, size_t items) {
        kernels.hash(key, part, from_item(out, first), from_item(in, first), inputs, items);
      });
    },
    [](const TweakKey& key, const Address& address, Rows in, size_t inputs, size_t count) {
      share_sha256(address, count, [&](auto& kernels, auto& part, size_t first, size_t items) {
        kernels.mask(key, part, from_item(in, first), inputs, items);
      });
    }};

Backend x86_backend(const Features& features, bool wide) {
  Backend backend = with_portable_aes(wide ? avx512_backend : avx2_backend);
  if (features.sha_ni) {
    backend.sha256 = sha_ni_kernels;
  }
  if (features.sha_ni && wide) {
    backend.sha256.tweaked = shared_sha256;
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
