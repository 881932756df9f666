// The choice among the back ends of this CPU.
#pragma once

#include <string_view>

namespace spxsign {

namespace simd {
struct Backend;
}

/// The fastest back end, or the one that was forced.
const simd::Backend& preferred_backend();

/// Makes the named back end the preferred one. Throws a usage error that lists those that this CPU can run.
void force_backend(std::string_view name);

} // namespace spxsign
