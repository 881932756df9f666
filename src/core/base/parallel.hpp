// Spreads independent pieces of work over threads.
#pragma once

#include <cstddef>
#include <functional>

namespace spxsign {

/// Calls `work(i)` for each i below `count`, on up to `threads` threads, the caller's among them. Indices are
/// handed out in rising order. After an exception no more are started, and the first one is thrown here.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work);

} // namespace spxsign
