// Alone in its object file, so that the timing test can link another definition in its place.
#include "core/base/secret.hpp"

namespace spxsign {

void declassify(const void* /*memory*/, std::size_t /*size*/) {}

} // namespace spxsign
