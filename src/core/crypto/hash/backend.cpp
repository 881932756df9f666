#include "core/crypto/hash/backend.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "simd/dispatch.hpp"

#include <atomic>

namespace spxsign {

namespace {
std::atomic<const simd::Backend*> forced_backend = nullptr;
}

const simd::Backend& preferred_backend() {
  const simd::Backend* forced = forced_backend;
  return forced != nullptr ? *forced : simd::backends().front();
}

void force_backend(std::string_view name) {
  std::vector<std::string> names;
  for (const simd::Backend& backend : simd::backends()) {
    if (equal_ignoring_case(name, backend.name)) {
      forced_backend = &backend;
      return;
    }
    names.emplace_back(backend.name);
  }
  throw Error(Reason::usage, concat("this machine has no back end named \"", name, "\""),
              concat("choose one of: ", join(names, ", ")));
}

} // namespace spxsign
