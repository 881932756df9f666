#include "core/crypto/scheme/stack.hpp"

#include "core/base/secret.hpp"

namespace spxsign {

[[gnu::noinline]] StackWiper::~StackWiper() {
  std::array<std::uint8_t, 32 * kib> below;
  wipe(below.data(), below.size());
}

} // namespace spxsign
